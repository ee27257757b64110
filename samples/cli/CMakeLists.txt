find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  message(FATAL_ERROR "The nick program needs CLI11. On Debian, install libcli11-dev; or pass -DNICK_BUILD_PROGRAM=OFF.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(nick ${sources})
target_include_directories(nick PRIVATE .)
target_link_libraries(nick PRIVATE nick_batch CLI11::CLI11)
target_precompile_headers(nick PRIVATE <filesystem> <map> <set> <opencv2/nick.hpp>)
target_compile_definitions(nick PRIVATE NICK_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Optimising CLI11 would take longer than building the rest of the program.
  set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()

# The shells of Windows leave it to the program to expand *.jpg.
if(MSVC)
  target_sources(nick PRIVATE windows.manifest)
  target_link_options(nick PRIVATE setargv.obj)
elseif(MINGW)
  enable_language(RC)
  target_sources(nick PRIVATE windows.rc)
  target_link_libraries(nick PRIVATE -l:CRT_glob.o)
endif()

# The installed program finds the library from wherever the prefix is moved to.
file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(nick PROPERTIES INSTALL_RPATH "${NICK_ORIGIN}/${to_libraries}")
install(TARGETS nick COMPONENT program)
install(PROGRAMS nick-array.sbatch DESTINATION "${CMAKE_INSTALL_DATADIR}/opencv-nick" COMPONENT program)
