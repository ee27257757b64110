nick_list_programs(sources perf_*.cpp)
add_executable(opencv_perf_nick ${sources})
target_link_libraries(opencv_perf_nick PRIVATE nick_test_support)

if(TARGET opencv_ximgproc)
  # The shared ximgproc brings over a hundred libraries with it, which the bundle cannot hold.
  find_library(NICK_STATIC_XIMGPROC libopencv_ximgproc.a)
  get_target_property(shared_ximgproc opencv_ximgproc LOCATION)
  cmake_path(GET shared_ximgproc PARENT_PATH ximgproc_folder)
  if(NICK_STATIC_XIMGPROC STREQUAL "${ximgproc_folder}/libopencv_ximgproc.a")
    target_link_libraries(opencv_perf_nick PRIVATE "${NICK_STATIC_XIMGPROC}" opencv_imgproc opencv_core)
  else()
    target_link_libraries(opencv_perf_nick PRIVATE opencv_ximgproc)
  endif()
  target_compile_definitions(opencv_perf_nick PRIVATE NICK_HAVE_XIMGPROC)
endif()

add_custom_target(bundle
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bundle/pack.sh" "${PROJECT_BINARY_DIR}/nick-bundle.tar.gz"
          $<TARGET_FILE:opencv_test_nick> $<TARGET_FILE:opencv_perf_nick>
  DEPENDS opencv_test_nick opencv_perf_nick
  COMMENT "Packing nick-bundle.tar.gz"
  VERBATIM)
