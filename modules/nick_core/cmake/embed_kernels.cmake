# Generates the definition of src/opencl/sources.hpp from the .cl files beside it, as NICK_KERNEL_SOURCES. In OpenCV's
# tree, its own script embeds them. An installed OpenCV does not have that script.
file(GLOB _nick_kernels CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/src/opencl/*.cl")
set(NICK_KERNEL_SOURCES "${CMAKE_CURRENT_BINARY_DIR}/kernel_sources.cpp")
set(NICK_KERNEL_INCLUDE "")
if(COMMAND ocv_add_module AND HAVE_OPENCL)
  set(_nick_embedded "${CMAKE_CURRENT_BINARY_DIR}/opencl_kernels_nick.cpp")
  add_custom_command(OUTPUT "${_nick_embedded}"
    COMMAND ${CMAKE_COMMAND} -DMODULE_NAME=nick "-DCL_DIR=${CMAKE_CURRENT_SOURCE_DIR}/src/opencl" "-DOUTPUT=${_nick_embedded}"
            -P "${OpenCV_SOURCE_DIR}/cmake/cl2cpp.cmake"
    DEPENDS ${_nick_kernels})
  list(APPEND NICK_KERNEL_SOURCES "${_nick_embedded}")
  set(NICK_KERNEL_INCLUDE "#include \"opencl_kernels_nick.hpp\"")
else()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_nick_kernels})
endif()

set(NICK_KERNEL_ENTRIES "")
foreach(_nick_kernel IN LISTS _nick_kernels)
  get_filename_component(_nick_name "${_nick_kernel}" NAME_WE)
  if(NICK_KERNEL_INCLUDE)
    string(APPEND NICK_KERNEL_ENTRIES "        {\"${_nick_name}\", ocl::nick::${_nick_name}_oclsrc.programCode},\n")
  else()
    file(READ "${_nick_kernel}" _nick_text)
    string(APPEND NICK_KERNEL_ENTRIES "        {\"${_nick_name}\", R\"opencl(${_nick_text})opencl\"},\n")
  endif()
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/kernel_sources.cpp.in" kernel_sources.cpp @ONLY)
