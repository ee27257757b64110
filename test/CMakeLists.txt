file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(nick_test_support STATIC ts/ts.cpp ${support})
target_include_directories(nick_test_support PUBLIC . ts)
target_link_libraries(nick_test_support PUBLIC opencv_nick GTest::gtest)

nick_list_programs(sources test_*.cpp)
add_executable(opencv_test_nick ${sources})
target_link_libraries(opencv_test_nick PRIVATE nick_test_support ${CMAKE_DL_LIBS})
target_precompile_headers(opencv_test_nick PRIVATE test_precomp.hpp)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(opencv_test_nick PRIVATE -O0) # halves the build; the tests' own loops are in support/
endif()

# The check_*.sh scripts build these. This target puts them into the compilation database, for clang-tidy.
add_library(nick_linted OBJECT EXCLUDE_FROM_ALL consumer/consumer.cpp consumer/core_consumer.cpp fuzz/fuzz_headers.cpp)
target_include_directories(nick_linted PRIVATE ../modules/nick ../modules/nick_io/src)
target_link_libraries(nick_linted PRIVATE opencv_nick)

# nick_add_test(<name> <label> <filter> [<variable>=<value>...]) runs some tests of opencv_test_nick.
function(nick_add_test name label filter)
  add_test(NAME ${name} COMMAND opencv_test_nick "--gtest_filter=${filter}")
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${ARGN}" TIMEOUT 900)
  set(failures "Running 0 tests")
  if(DEFINED ENV{OPENCV_NICK_TEST_REQUIRE_OPENCL})
    list(APPEND failures "SKIPPED")
  endif()
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "${failures}")
endfunction()

nick_add_test(cpu accuracy "-*OCL_*:Layer.*:OCR*:Neural*:PhotoPages.*:DuplicatePages.*")
if(TARGET opencv_nick_ocr AND TARGET opencv_nick_io)
  nick_add_test(photos quality "PhotoPages.*:DuplicatePages.*")
endif()
nick_add_test(cpu_without_avx512 drivers "Threshold*:Binarize.*" OPENCV_CPU_DISABLE=AVX512-SKX)
nick_add_test(opencl accuracy "*OCL_*-OCR*:Neural*" "OPENCV_OPENCL_BUILD_EXTRA_OPTIONS=-cl-std=CL1.1")
if(NICK_HAVE_TESSERACT IN_LIST NICK_DEFINITIONS AND TARGET opencv_nick_io)
  nick_add_test(ocr accuracy "OCR*-OCR/*")
  nick_add_test(ocr_gate quality "OCR/*")
  nick_add_test(neural accuracy "Neural.*")
  nick_add_test(neural_gate quality "Neural/*:NeuralPages.*")
endif()

include(drivers.cmake)

foreach(script IN ITEMS program.sh samples.sh install.sh docs.py perf.sh ocr_outputs.py reading.py inputs.py batches.py
                        overwriting.py damage.py pdfs.py whole_pdfs.py typed_text.py text_layer.py outputs.py neural.py
                        photos.py device_choice.py everyday.py figures.py structure.py)
  if(NICK_BUILD_PROGRAM AND NICK_BUILD_SAMPLES AND NOT WIN32 AND NICK_HAVE_TESSERACT IN_LIST NICK_DEFINITIONS)
    add_test(NAME ${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_${script}" "${PROJECT_BINARY_DIR}")
  endif()
endforeach()

if(TARGET camera_threshold)
  add_test(NAME camera.sh COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_camera.sh" "${PROJECT_BINARY_DIR}")
endif()

if(NICK_BUILD_PYTHON AND NICK_HAVE_TESSERACT IN_LIST NICK_DEFINITIONS)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME python COMMAND Python::Interpreter -m pytest -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/python")
  set_tests_properties(python PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;NICK_PROGRAM=$<TARGET_FILE:nick>")
endif()
