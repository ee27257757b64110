# OpenCV's own build defines ocv_add_module. Its macros look for files beside the list file that calls them.
if(NOT COMMAND ocv_add_module)
  include(cmake/standalone.cmake)
  return()
endif()

if(WIN32)
  ocv_module_disable(nick) # PageWriter locks and renames its files as POSIX does
endif()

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
