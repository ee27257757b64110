# The batch runner, which the nick program is a shell around. It is not installed.
find_package(nlohmann_json QUIET)
find_package(Threads REQUIRED)
find_package(ZLIB QUIET)
if(NOT nlohmann_json_FOUND OR NOT ZLIB_FOUND)
  message(FATAL_ERROR "The nick program needs nlohmann-json and zlib. On Debian, install nlohmann-json3-dev and "
                      "zlib1g-dev; or pass -DNICK_BUILD_PROGRAM=OFF.")
endif()

file(GLOB sources CONFIGURE_DEPENDS "${NICK_MODULE_DIR}/src/batch/*.cpp")
add_library(nick_batch STATIC ${sources})
target_include_directories(nick_batch PUBLIC "${NICK_MODULE_DIR}/src")
target_link_libraries(nick_batch PUBLIC opencv_nick PRIVATE nlohmann_json::nlohmann_json Threads::Threads ZLIB::ZLIB)
target_precompile_headers(nick_batch PRIVATE <filesystem> <map> <mutex> <set> <opencv2/nick.hpp>)
