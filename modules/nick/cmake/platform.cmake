# Sets NICK_PLATFORM_PROBLEM if the library cannot be built for this platform. Apple's compiler offers std::filesystem
# only for targets whose system has it, and OpenCV's frameworks aim at older ones by default.
set(NICK_PLATFORM_PROBLEM "")
if(APPLE AND NOT NICK_HAS_FILESYSTEM)
  set(_nick_probe "${CMAKE_BINARY_DIR}/CMakeFiles/nick_filesystem.cpp")
  file(WRITE "${_nick_probe}" "#include <filesystem>\nint main() { return std::filesystem::exists(\".\"); }\n")
  try_compile(NICK_HAS_FILESYSTEM "${CMAKE_BINARY_DIR}" "${_nick_probe}" CXX_STANDARD 17)
  if(NOT NICK_HAS_FILESYSTEM)
    set(NICK_PLATFORM_PROBLEM "cv::nick needs std::filesystem. Set the deployment target to macOS 10.15, iOS 13 or later.")
  endif()
endif()
