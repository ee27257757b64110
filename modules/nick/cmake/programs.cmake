# nick_list_programs(<variable> <pattern>) lists the sources of tests, benchmarks or samples, without those that need a
# module which is not built.
function(nick_list_programs variable pattern)
  file(GLOB sources CONFIGURE_DEPENDS "${pattern}")
  if(NOT TARGET opencv_nick_ocr OR NOT TARGET opencv_nick_io)
    list(FILTER sources EXCLUDE REGEX "/[a-z_]*(ocr|neural|photo|plate|duplicates|files|output|pdf)[a-z_]*[.]cpp$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
