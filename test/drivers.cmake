# The OpenCL tests on other devices than the machine's own: PoCL in disguise, and Oclgrind.
find_path(NICK_OPENCL_LAYER_INCLUDE_DIR CL/cl_layer.h)
if(NICK_OPENCL_LAYER_INCLUDE_DIR AND NOT WIN32)
  add_library(nick_opencl_layer MODULE layer/layer.cpp)
  target_include_directories(nick_opencl_layer SYSTEM PRIVATE "${NICK_OPENCL_LAYER_INCLUDE_DIR}")
  add_dependencies(opencv_test_nick nick_opencl_layer)

  # By default PoCL hides every division by zero in the process, which a GPU's driver does not.
  set(layer "OPENCL_LAYERS=$<TARGET_FILE:nick_opencl_layer>" OPENCV_OPENCL_BUILD_EXTRA_OPTIONS=-cl-std=CL1.1
            POCL_SIGFPE_HANDLER=0)
  set(no_cache OPENCV_OPENCL_CACHE_ENABLE=0)
  set(any_device "*OCL_*:Layer.ImageStays*:Layer.DefaultKernel*:Layer.FullDevice*-OCR*:*DeviceChooser*:*WidestWindow/0:*WidestWindow/1")
  nick_add_test(as_mali_t628 drivers "${any_device}" ${layer} ${no_cache} NICK_LAYER_DEVICE=Mali-T628)
  nick_add_test(as_discrete_gpu drivers "${any_device}" ${layer} ${no_cache} NICK_LAYER_DEVICE=Discrete)
  nick_add_test(as_mali_g71 drivers "Layer.GroupsShrink*" ${layer} ${no_cache} NICK_LAYER_DEVICE=Mali-G71)

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS test_limits.cpp test_failures.cpp)
  file(STRINGS test_limits.cpp limit_tests REGEX "^TEST\\(Layer, ")
  file(STRINGS test_failures.cpp failure_tests REGEX "^TEST\\(Layer, ")
  list(APPEND limit_tests ${failure_tests})
  list(TRANSFORM limit_tests REPLACE "^TEST\\(Layer, (.*)\\)$" "Layer.\\1")
  foreach(test IN LISTS limit_tests)
    nick_add_test(${test} drivers ${test} ${layer} ${no_cache} NICK_LAYER_DEVICE=Mali-T628)
  endforeach()

  set(cache ${layer} NICK_LAYER_DEVICE=Mali-T628 "OPENCV_OPENCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/kernel_cache")
  nick_add_test(kernel_cache_filled drivers Layer.CountsBuildsFromSource ${cache})
  nick_add_test(kernel_cache_used drivers Layer.CountsBuildsFromSource ${cache})
  set_tests_properties(kernel_cache_filled PROPERTIES FIXTURES_SETUP kernel_cache)
  set_tests_properties(kernel_cache_used PROPERTIES
    FIXTURES_REQUIRED kernel_cache PASS_REGULAR_EXPRESSION "built from source: 0" SKIP_REGULAR_EXPRESSION "SKIPPED")
endif()

find_program(NICK_OCLGRIND oclgrind)
if(NICK_OCLGRIND AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME oclgrind COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_oclgrind.sh" $<TARGET_FILE:opencv_test_nick>)
  set_tests_properties(oclgrind PROPERTIES LABELS drivers)
endif()
