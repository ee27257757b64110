# Generates the definition of src/opencl/sources.hpp from the .cl files beside it, as NICK_KERNEL_SOURCE.
file(GLOB _nick_kernels CONFIGURE_DEPENDS "${NICK_MODULE_DIR}/src/opencl/*.cl")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_nick_kernels})

set(NICK_KERNEL_ENTRIES "")
foreach(_nick_kernel IN LISTS _nick_kernels)
  get_filename_component(_nick_name "${_nick_kernel}" NAME_WE)
  file(READ "${_nick_kernel}" _nick_text)
  string(APPEND NICK_KERNEL_ENTRIES "        {\"${_nick_name}\", R\"opencl(${_nick_text})opencl\"},\n")
endforeach()

set(NICK_KERNEL_SOURCE "${CMAKE_CURRENT_BINARY_DIR}/kernel_sources.cpp")
configure_file("${CMAKE_CURRENT_LIST_DIR}/kernel_sources.cpp.in" "${NICK_KERNEL_SOURCE}" @ONLY)
