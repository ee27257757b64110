# OpenCV's own build defines ocv_add_module. Its macros look for files beside the list file that calls them.
if(NOT COMMAND ocv_add_module)
  include(cmake/standalone.cmake)
  return()
endif()

include(cmake/platform.cmake)
if(NICK_PLATFORM_PROBLEM)
  message(STATUS "${NICK_PLATFORM_PROBLEM}")
  ocv_module_disable(nick)
endif()

# It stays a library of its own beside opencv_world, which should get neither C++17 nor Tesseract from it.
set(OPENCV_MODULE_IS_PART_OF_WORLD FALSE)
set(the_description "NICK document binarization and OCR")
ocv_add_dispatched_file("threshold/rows" AVX2 AVX512_SKX)
ocv_add_dispatched_file("document/page_rows" AVX2)
ocv_add_module(nick opencv_core opencv_imgproc opencv_imgcodecs WRAP python java)

include(cmake/common.cmake)
ocv_set_module_sources(HEADERS ${NICK_HEADERS} SOURCES ${NICK_SOURCES})
ocv_module_include_directories()
ocv_create_module()
nick_configure_library(${the_module})
include(cmake/in_tree_programs.cmake)
