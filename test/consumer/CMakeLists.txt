# An outside project, in C++11, that check_install.sh builds against the installed package.
cmake_minimum_required(VERSION 3.16)
project(Consumer CXX)
set(CMAKE_CXX_STANDARD 11)

find_package(OpenCVNick REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE opencv_nick)
