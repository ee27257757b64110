# `cpack -G DEB` makes one package for each install component.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME opencv-nick)
set(CPACK_PACKAGE_CONTACT "The cv::nick project" CACHE STRING "The packages' maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libopencv-nick${NICK_ABI_VERSION})
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The shared library of the cv::nick module.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
if(NICK_HAVE_TESSERACT IN_LIST NICK_DEFINITIONS)
  set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS tesseract-ocr-eng) # the default language
endif()

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libopencv-nick-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The headers of the cv::nick module, and its files for CMake and pkg-config.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libopencv-dev (>= ${OpenCV_VERSION})")
set(CPACK_COMPONENT_DEVELOPMENT_DEPENDS library)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME opencv-nick)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The nick program, which turns folders of scans into black and white, and into text.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS poppler-utils)
set(CPACK_COMPONENT_PROGRAM_DEPENDS library)

set(components library development)
if(NICK_BUILD_PROGRAM)
  list(APPEND components program)
endif()
foreach(component IN LISTS components)
  string(TOUPPER ${component} upper)
  install(FILES LICENSE RENAME copyright COMPONENT ${component}
          DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME}")
endforeach()

include(CPack)
