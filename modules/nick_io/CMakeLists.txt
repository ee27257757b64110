include(../nick/cmake/common.cmake)
set(the_description "Reading and writing scans, PDFs and recognized text")
if(COMMAND ocv_add_module)
  nick_declare_module(nick_io opencv_nick_core opencv_imgcodecs)
else()
  nick_declare_module(nick_io opencv_nick_core)
endif()
nick_add_support(images/boxes images/checks images/host text/* system/atomic_file system/file)
get_target_property(json_headers nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
list(APPEND NICK_INCLUDE_DIRS ${json_headers})
include(cmake/codecs.cmake)
if(NICK_HAVE_PDF IN_LIST NICK_DEFINITIONS)
  nick_add_support(system/environment system/process) # for Poppler
endif()

# src/codecs/imgcodecs.cpp says why the standalone build has a plugin.
if(NOT COMMAND ocv_add_module)
  list(FILTER NICK_SOURCES EXCLUDE REGEX "/imgcodecs_plugin[.]cpp$")
  nick_add_support(system/environment system/libraries)
  list(APPEND NICK_LIBRARIES ${CMAKE_DL_LIBS})
  set(plugin "${CMAKE_SHARED_MODULE_PREFIX}opencv_nick_imgcodecs${CMAKE_SHARED_MODULE_SUFFIX}")
  if(NOT WIN32)
    string(APPEND plugin ".${NICK_ABI_VERSION}")
  endif()
  set_source_files_properties(src/codecs/imgcodecs.cpp PROPERTIES
    COMPILE_DEFINITIONS "NICK_IMGCODECS_PLUGIN=\"${plugin}\"")
endif()

nick_create_module(nick_io)

if(NOT COMMAND ocv_add_module AND TARGET opencv_imgcodecs)
  add_library(opencv_nick_imgcodecs SHARED src/codecs/imgcodecs_plugin.cpp)
  set_target_properties(opencv_nick_imgcodecs PROPERTIES
    PREFIX "" OUTPUT_NAME "${plugin}" SUFFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
  target_include_directories(opencv_nick_imgcodecs PRIVATE src)
  target_link_libraries(opencv_nick_imgcodecs PRIVATE opencv_imgcodecs)
  add_dependencies(opencv_nick_io opencv_nick_imgcodecs)
  install(TARGETS opencv_nick_imgcodecs LIBRARY COMPONENT library RUNTIME COMPONENT library ARCHIVE EXCLUDE_FROM_ALL)
endif()
