# ICU's common library without its data file. The properties of characters that the module asks for are compiled in.
cmake_minimum_required(VERSION 3.21)
project(Icu CXX)
file(GLOB sources "${ICU_SOURCE}/common/*.cpp")
add_library(icuuc SHARED ${sources} "${ICU_SOURCE}/stubdata/stubdata.cpp")
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION U_COMBINED_IMPLEMENTATION)
target_include_directories(icuuc PRIVATE "${ICU_SOURCE}/common")
install(TARGETS icuuc)
install(DIRECTORY "${ICU_SOURCE}/common/unicode" TYPE INCLUDE)
