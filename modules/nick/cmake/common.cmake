# What the standalone and the in-tree build share: the sources, and the library's compiler settings.
get_filename_component(NICK_MODULE_DIR "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
get_filename_component(NICK_ROOT_DIR "${NICK_MODULE_DIR}/../.." ABSOLUTE)

file(GLOB_RECURSE NICK_HEADERS CONFIGURE_DEPENDS "${NICK_MODULE_DIR}/include/*.hpp")
file(GLOB_RECURSE NICK_SOURCES CONFIGURE_DEPENDS "${NICK_MODULE_DIR}/src/*.cpp")
list(FILTER NICK_SOURCES EXCLUDE REGEX "/src/batch/[^/]*$") # a library of its own, for the program
include("${CMAKE_CURRENT_LIST_DIR}/embed_kernels.cmake")
list(APPEND NICK_SOURCES "${NICK_KERNEL_SOURCE}")
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")

function(nick_configure_library target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
  target_include_directories(${target} PRIVATE "${NICK_MODULE_DIR}/src")
  target_include_directories(${target} SYSTEM PRIVATE ${NICK_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE ${NICK_DEFINITIONS})
  target_link_libraries(${target} PRIVATE ${NICK_LIBRARIES} ${CMAKE_DL_LIBS})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add would decide some ties differently from the other paths.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
endfunction()
