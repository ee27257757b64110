# The standalone counterpart of ocv_add_dispatched_file: on x86, compiles src/<name>.simd.hpp again for each of the
# further arguments, AVX2 or AVX512_SKX, and generates <name>.simd_declarations.hpp.
function(nick_add_dispatched_file target name)
  set(options_AVX2 -mavx2 -mfma -mf16c)
  set(options_AVX512_SKX ${options_AVX2} -mavx512f -mavx512cd -mavx512bw -mavx512dq -mavx512vl)
  if(MSVC)
    set(options_AVX2 /arch:AVX2)
    set(options_AVX512_SKX /arch:AVX512)
  endif()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(declarations "#define CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY\n")
  set(attempts "")
  # With MSVC and on Apple's systems, CMAKE_SYSTEM_PROCESSOR may be the host's. A universal binary gets the baseline.
  set(processor ${CMAKE_OSX_ARCHITECTURES} ${CMAKE_CXX_COMPILER_ARCHITECTURE_ID})
  if(NOT processor)
    set(processor ${CMAKE_SYSTEM_PROCESSOR})
  endif()
  list(REMOVE_DUPLICATES processor)
  if(processor MATCHES "^(${NICK_X86_64}|x64)$" AND (MSVC OR CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang"))
    foreach(mode IN LISTS ARGN)
      string(TOLOWER "${mode}" suffix)
      file(CONFIGURE OUTPUT "${stem}.${suffix}.cpp" CONTENT "#include \"${name}.simd.hpp\"\n")
      target_sources(${target} PRIVATE "${stem}.${suffix}.cpp")
      set_source_files_properties("${stem}.${suffix}.cpp" PROPERTIES
        SKIP_PRECOMPILE_HEADERS ON
        COMPILE_OPTIONS "${options_${mode}}"
        COMPILE_DEFINITIONS "CV_CPU_DISPATCH_MODE=${mode};NICK_SIMD_NAMESPACE=opt_${mode};CV_FMA3=1")
      string(APPEND declarations "#undef NICK_SIMD_NAMESPACE
#define NICK_SIMD_NAMESPACE opt_${mode}
#include \"${name}.simd.hpp\"
")
      string(PREPEND attempts "NICK_HAS_${mode} ? opt_${mode}::function() : ")
    endforeach()
  endif()
  string(APPEND declarations "#define NICK_DISPATCH(function) return ${attempts}cpu_baseline::function()\n")
  file(CONFIGURE OUTPUT "${stem}.simd_declarations.hpp" CONTENT "${declarations}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
