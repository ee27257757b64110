# An outside project, in C++11, that the check_*.sh scripts build. With NICK_URL it fetches the source; otherwise it
# finds the installed package. check_docs.py makes sure that the manual's CMake lines are among these.
cmake_minimum_required(VERSION 3.21)
project(Consumer CXX)
set(CMAKE_CXX_STANDARD 11)

if(NICK_URL)
  find_package(GTest QUIET) # a project's own use of it must not switch our tests on
  include(FetchContent)
  FetchContent_Declare(nick GIT_REPOSITORY ${NICK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(nick)
else()
  find_package(OpenCVNick REQUIRED)
endif()
add_executable(my_program consumer.cpp)
target_link_libraries(my_program PRIVATE opencv_nick)
add_executable(my_camera core_consumer.cpp)
target_link_libraries(my_camera PRIVATE opencv_nick_core)
