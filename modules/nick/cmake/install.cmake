# Installs the standalone library, and its files for CMake and pkg-config. None of them holds the prefix.
include(CMakePackageConfigHelpers)

install(TARGETS opencv_nick EXPORT OpenCVNickTargets
        LIBRARY COMPONENT library NAMELINK_COMPONENT development RUNTIME COMPONENT library ARCHIVE COMPONENT development)
if(TARGET opencv_nick_imgcodecs)
  install(TARGETS opencv_nick_imgcodecs LIBRARY COMPONENT library RUNTIME COMPONENT library ARCHIVE EXCLUDE_FROM_ALL)
endif()
install(DIRECTORY "${NICK_MODULE_DIR}/include/" TYPE INCLUDE COMPONENT development)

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
configure_file("${CMAKE_CURRENT_LIST_DIR}/opencv_nick.pc.in" opencv_nick.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/opencv_nick.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
        COMPONENT development)
