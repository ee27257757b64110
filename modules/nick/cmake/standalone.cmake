# The library against an installed OpenCV, and its CMake package.
include(CMakePackageConfigHelpers)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/dispatch.cmake")

add_library(opencv_nick SHARED ${NICK_SOURCES})
nick_configure_library(opencv_nick)
nick_add_dispatched_file(opencv_nick threshold/rows)
nick_add_dispatched_file(opencv_nick document/page_rows)
target_include_directories(opencv_nick PUBLIC
  "$<BUILD_INTERFACE:${NICK_MODULE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(opencv_nick PUBLIC opencv_core opencv_imgproc)
target_compile_features(opencv_nick PUBLIC cxx_std_11)
set_target_properties(opencv_nick PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  DEFINE_SYMBOL CVAPI_EXPORTS
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
set(NICK_HAVE_TESSERACT ${NICK_HAVE_TESSERACT} PARENT_SCOPE)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/OpenCVNick")
install(TARGETS opencv_nick EXPORT OpenCVNickTargets)
install(DIRECTORY "${NICK_MODULE_DIR}/include/" TYPE INCLUDE)
install(EXPORT OpenCVNickTargets DESTINATION "${package_dir}")
configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/OpenCVNickConfig.cmake.in" OpenCVNickConfig.cmake
  INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(OpenCVNickConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/OpenCVNickConfig.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/OpenCVNickConfigVersion.cmake"
        DESTINATION "${package_dir}")
