# What the three modules share, in OpenCV's tree and in the standalone build. OpenCV's build defines ocv_add_module,
# and reads each module's list file twice.
get_filename_component(NICK_DIR "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
get_filename_component(NICK_ROOT_DIR "${NICK_DIR}/../.." ABSOLUTE)
set(NICK_X86_64 "x86_64|AMD64|amd64")
include("${NICK_DIR}/cmake/platform.cmake")
# The libraries stay apart from opencv_world, which should get neither C++17 nor Tesseract from them.
set(OPENCV_MODULE_IS_PART_OF_WORLD FALSE)

# In a cross build, pkg-config would offer the host's libraries unless it is told where the target's are.
if(NOT CMAKE_CROSSCOMPILING OR DEFINED ENV{PKG_CONFIG_LIBDIR} OR DEFINED ENV{PKG_CONFIG_SYSROOT_DIR})
  find_package(PkgConfig QUIET)
else()
  set(PKG_CONFIG_FOUND FALSE)
endif()

# nick_check_module(<name>) sets NICK_PROBLEM to why that module cannot be built, or to nothing.
macro(nick_check_module name)
  set(NICK_PROBLEM "${NICK_PLATFORM_PROBLEM}")
  if(NOT "${name}" STREQUAL "nick_core")
    find_package(ICU QUIET COMPONENTS uc)
    if(NOT ICU_FOUND)
      set(NICK_PROBLEM "The module ${name} needs ICU. On Debian, install libicu-dev.")
    endif()
  endif()
  if("${name}" STREQUAL "nick_io")
    find_package(nlohmann_json QUIET)
    if(NOT nlohmann_json_FOUND)
      set(NICK_PROBLEM "The module nick_io needs nlohmann-json. On Debian, install nlohmann-json3-dev.")
    endif()
  endif()
endmacro()

# nick_declare_module(<name> <OpenCV module>...) starts a module's list file, and sets NICK_SOURCES to its own.
macro(nick_declare_module name)
  nick_check_module(${name})
  if(COMMAND ocv_add_module)
    if(NICK_PROBLEM)
      message(STATUS "${NICK_PROBLEM}")
      ocv_module_disable(${name})
    endif()
    ocv_add_module(${name} ${ARGN} WRAP python)
  elseif(NICK_PROBLEM)
    message(FATAL_ERROR "${NICK_PROBLEM} To leave the module out, pass -DBUILD_opencv_${name}=OFF.")
  endif()
  file(GLOB_RECURSE NICK_SOURCES CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/src/*.cpp")
  set(NICK_NEEDS ${ARGN})
  set(NICK_DEFINITIONS "")
  set(NICK_INCLUDE_DIRS "")
  set(NICK_LIBRARIES "")
endmacro()

# nick_add_support(<path under support/>...) adds those sources, with their counterparts for this operating system.
macro(nick_add_support)
  foreach(_nick_path IN ITEMS ${ARGN})
    if(WIN32)
      string(REPLACE "system/" "system/windows/" _nick_own "${_nick_path}")
    else()
      string(REPLACE "system/" "system/posix/" _nick_own "${_nick_path}")
    endif()
    file(GLOB _nick_found CONFIGURE_DEPENDS "${NICK_DIR}/support/${_nick_path}.cpp" "${NICK_DIR}/support/${_nick_own}.cpp")
    list(APPEND NICK_SOURCES ${_nick_found})
    if(_nick_path MATCHES "^text/")
      list(APPEND NICK_INCLUDE_DIRS ${ICU_INCLUDE_DIRS})
      list(APPEND NICK_LIBRARIES ${ICU_LIBRARIES})
    endif()
  endforeach()
endmacro()

# nick_use(<name> <found> <sources' pattern> <advice>) defines NICK_HAVE_<name>, and takes <name>_INCLUDE_DIR and
# <name>_LIBRARIES. If that optional library is missing or switched off, it leaves its sources out.
macro(nick_use name found sources advice)
  if(NICK_WITH_${name} AND ${found})
    list(APPEND NICK_DEFINITIONS NICK_HAVE_${name})
    list(APPEND NICK_INCLUDE_DIRS ${${name}_INCLUDE_DIR})
    list(APPEND NICK_LIBRARIES ${${name}_LIBRARIES})
  else()
    list(FILTER NICK_SOURCES EXCLUDE REGEX "/src/(${sources})[.]cpp$")
    if(NICK_WITH_${name})
      message(WARNING "cv::nick is built without ${name}. On Debian, ${advice}; or pass -DNICK_WITH_${name}=OFF.")
    endif()
  endif()
endmacro()

# nick_find(<name> <package>...) asks pkg-config, and sets what nick_use() needs.
macro(nick_find name)
  if(NICK_WITH_${name} AND PKG_CONFIG_FOUND)
    pkg_check_modules(NICK_${name} QUIET ${ARGN})
    set(${name}_INCLUDE_DIR ${NICK_${name}_INCLUDE_DIRS})
    set(${name}_LIBRARIES ${NICK_${name}_LINK_LIBRARIES})
  endif()
endmacro()

# Gives a target what has been gathered, and the compiler's settings.
function(nick_configure target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
  target_include_directories(${target} PRIVATE "${NICK_DIR}")
  target_include_directories(${target} SYSTEM PRIVATE ${NICK_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE ${NICK_DEFINITIONS})
  target_link_libraries(${target} PRIVATE ${NICK_LIBRARIES})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add would decide some ties differently from the other paths.
    target_compile_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/clang:>-ffp-contract=off)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "${NICK_X86_64}")
    # GCC does not align the stack of Windows for AVX, but moves vectors as if it did (its bug 54412). This option of
    # binutils 2.38 makes those moves unaligned.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
    target_link_libraries(${target} PRIVATE advapi32 user32)
  endif()
endfunction()

# nick_create_module(<name>) ends a module's list file, and makes the target opencv_<name>.
macro(nick_create_module name)
  list(REMOVE_DUPLICATES NICK_SOURCES)
  if(COMMAND ocv_add_module)
    file(GLOB_RECURSE _nick_headers "${CMAKE_CURRENT_SOURCE_DIR}/include/*.hpp")
    ocv_set_module_sources(HEADERS ${_nick_headers} SOURCES ${NICK_SOURCES})
    ocv_module_include_directories()
    ocv_create_module()
  else()
    nick_create_standalone_library(opencv_${name})
  endif()
  target_include_directories(opencv_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/src")
  nick_configure(opencv_${name})
endmacro()

function(nick_create_standalone_library target)
  add_library(${target} SHARED ${NICK_SOURCES})
  target_precompile_headers(${target} PRIVATE <functional> <map> <sstream> <opencv2/core/ocl.hpp> <opencv2/imgproc.hpp>)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${target} PUBLIC ${NICK_NEEDS})
  target_compile_features(${target} PUBLIC cxx_std_11)
  set_target_properties(${target} PROPERTIES
    SOVERSION ${NICK_ABI_VERSION}
    DEFINE_SYMBOL CVAPI_EXPORTS
    INSTALL_RPATH "${NICK_ORIGIN}"
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  if(NOT SKBUILD) # a wheel holds no links
    set_target_properties(${target} PROPERTIES VERSION ${NICK_ABI_VERSION}.${PROJECT_VERSION})
  endif()
  set_property(GLOBAL APPEND PROPERTY NICK_DEFINITIONS ${NICK_DEFINITIONS})
  install(TARGETS ${target} EXPORT OpenCVNickTargets
          LIBRARY COMPONENT library NAMELINK_COMPONENT development RUNTIME COMPONENT library ARCHIVE COMPONENT development)
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT development)
endfunction()
