# The standalone counterpart of ocv_add_dispatched_file: compiles src/<name>.simd.hpp again for AVX2 on x86, and
# generates <name>.simd_declarations.hpp.
function(nick_add_dispatched_file target name)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(declarations "")
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    file(CONFIGURE OUTPUT "${stem}.avx2.cpp" CONTENT "#include \"${name}.simd.hpp\"\n")
    target_sources(${target} PRIVATE "${stem}.avx2.cpp")
    set_source_files_properties("${stem}.avx2.cpp" PROPERTIES
      SKIP_PRECOMPILE_HEADERS ON
      COMPILE_OPTIONS "-mavx2;-mfma;-mf16c"
      COMPILE_DEFINITIONS "CV_CPU_DISPATCH_MODE=AVX2;CV_FMA3=1")
    target_compile_definitions(${target} PRIVATE NICK_DISPATCH_AVX2)
    set(declarations "#define CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
#undef CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN
#define CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN namespace opt_AVX2 {
#include \"${name}.simd.hpp\"
")
  endif()
  file(CONFIGURE OUTPUT "${stem}.simd_declarations.hpp" CONTENT "${declarations}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
