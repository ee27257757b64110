# The Python package. The build folder gets a copy in python/, which works without being installed.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/python/opencv_nick")
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_native NB_STATIC NB_DOMAIN opencv_nick NB_SUPPRESS_WARNINGS ${sources})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(nanobind-static PRIVATE -w) # this project's warnings are for its own code
endif()
target_link_libraries(_native PRIVATE opencv_nick)
target_compile_definitions(_native PRIVATE NICK_VERSION="${PROJECT_VERSION}")
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH "${NICK_ORIGIN}")

set(modules __init__.py ocrmypdf.py py.typed)
foreach(name IN LISTS modules)
  configure_file(opencv_nick/${name} "${package}/${name}" COPYONLY)
endforeach()
configure_file(_opencv_nick_launcher.py "${package}/.." COPYONLY)
add_custom_command(OUTPUT "${package}/_native.pyi"
  COMMAND "${Python_EXECUTABLE}" -m nanobind.stubgen --quiet --import "${package}" --module _native
          --output-file "${package}/_native.pyi"
  DEPENDS _native VERBATIM)
add_custom_target(python_stubs ALL DEPENDS "${package}/_native.pyi")

if(SKBUILD)
  list(TRANSFORM modules PREPEND opencv_nick/)
  install(TARGETS _native LIBRARY DESTINATION opencv_nick COMPONENT python)
  install(FILES ${modules} "${package}/_native.pyi" DESTINATION opencv_nick COMPONENT python)
  install(FILES _opencv_nick_launcher.py DESTINATION . COMPONENT python)
endif()
