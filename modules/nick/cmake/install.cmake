# Installs the whole's header, and the files for CMake and pkg-config. None of them holds the prefix.
include(CMakePackageConfigHelpers)

install(TARGETS opencv_nick EXPORT OpenCVNickTargets)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT development)
list(REVERSE NICK_MODULES)
list(JOIN NICK_MODULES " -l" libraries)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # A script for the linker, so that -lopencv_nick stands for all of them.
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/libopencv_nick.so" CONTENT "INPUT(-l${libraries})\n")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/libopencv_nick.so" TYPE LIB COMPONENT development)
  if(CMAKE_LIBRARY_OUTPUT_DIRECTORY)
    file(COPY "${CMAKE_CURRENT_BINARY_DIR}/libopencv_nick.so" DESTINATION "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
  endif()
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/OpenCVNick")
configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/OpenCVNickConfig.cmake.in" OpenCVNickConfig.cmake
  INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(OpenCVNickConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT OpenCVNickTargets DESTINATION "${package_dir}" COMPONENT development)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/OpenCVNickConfig.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/OpenCVNickConfigVersion.cmake"
        DESTINATION "${package_dir}" COMPONENT development)

file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
math(EXPR next_minor "${OpenCV_VERSION_MINOR} + 1")
foreach(package IN ITEMS opencv_nick opencv_nick_core)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/opencv_nick.pc.in" ${package}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${package}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
          COMPONENT development)
  set(libraries opencv_nick_core)
endforeach()
