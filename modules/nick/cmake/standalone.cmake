# The library against an installed OpenCV.
include("${CMAKE_CURRENT_LIST_DIR}/platform.cmake")
if(NICK_PLATFORM_PROBLEM)
  message(FATAL_ERROR "${NICK_PLATFORM_PROBLEM}")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/dispatch.cmake")

list(FILTER NICK_SOURCES EXCLUDE REGEX "/imgcodecs_plugin[.]cpp$")
add_library(opencv_nick SHARED ${NICK_SOURCES})
nick_configure_library(opencv_nick)
target_precompile_headers(opencv_nick PRIVATE <functional> <map> <sstream> <opencv2/core/ocl.hpp> <opencv2/imgproc.hpp>)
nick_add_dispatched_file(opencv_nick threshold/rows AVX2 AVX512_SKX)
nick_add_dispatched_file(opencv_nick document/page_rows AVX2)
target_include_directories(opencv_nick PUBLIC
  "$<BUILD_INTERFACE:${NICK_MODULE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(opencv_nick PUBLIC opencv_core opencv_imgproc)
# src/device/kernel.cpp asks this header whether OpenCV has OpenCL. Debian keeps it apart from the others.
find_path(NICK_CVCONFIG_DIR opencv2/cvconfig.h HINTS ${OpenCV_INCLUDE_DIRS} PATH_SUFFIXES opencv${OpenCV_VERSION_MAJOR})
if(NICK_CVCONFIG_DIR)
  target_include_directories(opencv_nick SYSTEM PRIVATE "${NICK_CVCONFIG_DIR}")
endif()
target_compile_features(opencv_nick PUBLIC cxx_std_11)
set_target_properties(opencv_nick PROPERTIES
  SOVERSION ${NICK_ABI_VERSION}
  DEFINE_SYMBOL CVAPI_EXPORTS
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
if(NOT SKBUILD) # a wheel holds no links
  set_target_properties(opencv_nick PROPERTIES VERSION ${NICK_ABI_VERSION}.${PROJECT_VERSION})
endif()
set(NICK_DEFINITIONS ${NICK_DEFINITIONS} PARENT_SCOPE)

# src/io/imgcodecs.cpp says why this is a plugin.
set(plugin "${CMAKE_SHARED_MODULE_PREFIX}opencv_nick_imgcodecs${CMAKE_SHARED_MODULE_SUFFIX}")
if(NOT WIN32)
  string(APPEND plugin ".${NICK_ABI_VERSION}")
endif()
set_source_files_properties("${NICK_MODULE_DIR}/src/io/imgcodecs.cpp" PROPERTIES
  COMPILE_DEFINITIONS "NICK_IMGCODECS_PLUGIN=\"${plugin}\"")
if(TARGET opencv_imgcodecs)
  add_library(opencv_nick_imgcodecs SHARED "${NICK_MODULE_DIR}/src/io/imgcodecs_plugin.cpp")
  set_target_properties(opencv_nick_imgcodecs PROPERTIES
    PREFIX "" OUTPUT_NAME "${plugin}" SUFFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
  target_include_directories(opencv_nick_imgcodecs PRIVATE "${NICK_MODULE_DIR}/src")
  target_link_libraries(opencv_nick_imgcodecs PRIVATE opencv_imgcodecs)
  add_dependencies(opencv_nick opencv_nick_imgcodecs)
endif()

if(NICK_BUILD_PROGRAM)
  include("${CMAKE_CURRENT_LIST_DIR}/batch.cmake")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/install.cmake")
