# The samples, and the tests and benchmarks on OpenCV's real ts module, from the sources at the repository's root.
function(nick_add_samples)
  set(CMAKE_CURRENT_SOURCE_DIR "${NICK_ROOT_DIR}") # where OpenCV's function looks for samples/
  ocv_add_samples(opencv_imgcodecs)
endfunction()
if(TARGET opencv_nick_ocr AND TARGET opencv_nick_io) # OpenCV's function takes all the samples or none
  nick_add_samples()
endif()

include("${NICK_DIR}/cmake/programs.cmake")
nick_list_programs(_nick_tests "${NICK_ROOT_DIR}/test/test_*.cpp")
nick_list_programs(_nick_perfs "${NICK_ROOT_DIR}/perf/perf_*.cpp")
file(GLOB _nick_support "${NICK_ROOT_DIR}/test/support/*.cpp")

# OpenCV's functions look for test/ and perf/ in this variable.
set(CMAKE_CURRENT_LIST_DIR "${NICK_ROOT_DIR}")
ocv_add_accuracy_tests(FILES Src ${_nick_tests} ${_nick_support})
ocv_add_perf_tests(FILES Src ${_nick_perfs} ${_nick_support})

foreach(_nick_target opencv_test_nick opencv_perf_nick)
  if(TARGET ${_nick_target})
    set_target_properties(${_nick_target} PROPERTIES CXX_STANDARD 17)
    target_include_directories(${_nick_target} PRIVATE "${NICK_ROOT_DIR}/test")
  endif()
endforeach()
if(TARGET opencv_perf_nick AND HAVE_opencv_ximgproc)
  ocv_target_include_modules_recurse(opencv_perf_nick opencv_ximgproc)
  target_link_libraries(opencv_perf_nick PRIVATE opencv_ximgproc)
  target_compile_definitions(opencv_perf_nick PRIVATE NICK_HAVE_XIMGPROC)
endif()
