# What the standalone and the in-tree build share: the sources, Tesseract, and the library's compiler settings.
get_filename_component(NICK_MODULE_DIR "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
get_filename_component(NICK_ROOT_DIR "${NICK_MODULE_DIR}/../.." ABSOLUTE)

file(GLOB_RECURSE NICK_HEADERS CONFIGURE_DEPENDS "${NICK_MODULE_DIR}/include/*.hpp")
file(GLOB_RECURSE NICK_SOURCES CONFIGURE_DEPENDS "${NICK_MODULE_DIR}/src/*.cpp")
include("${CMAKE_CURRENT_LIST_DIR}/embed_kernels.cmake")
list(APPEND NICK_SOURCES "${NICK_KERNEL_SOURCE}")

# WITH_TESSERACT and HAVE_TESSERACT belong to contrib's text module.
option(NICK_WITH_TESSERACT "Build cv::nick::OCR, if Tesseract 5 and Leptonica are found" ON)
set(NICK_HAVE_TESSERACT OFF)
if(NICK_WITH_TESSERACT)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(NICK_TESSERACT QUIET tesseract>=5 lept)
  endif()
  if(NICK_TESSERACT_FOUND)
    set(NICK_HAVE_TESSERACT ON)
  else()
    message(WARNING "Tesseract 5 was not found, so cv::nick is built without OCR. On Debian, install "
                    "pkg-config and libtesseract-dev; or pass -DNICK_WITH_TESSERACT=OFF.")
  endif()
endif()
if(NOT NICK_HAVE_TESSERACT)
  list(FILTER NICK_SOURCES EXCLUDE REGEX "/src/ocr/tesseract/[^/]*$")
endif()

function(nick_configure_library target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
  target_include_directories(${target} PRIVATE "${NICK_MODULE_DIR}/src")
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add would decide some ties differently from the other paths.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  if(NICK_HAVE_TESSERACT)
    target_compile_definitions(${target} PRIVATE NICK_HAVE_TESSERACT)
    target_include_directories(${target} SYSTEM PRIVATE ${NICK_TESSERACT_INCLUDE_DIRS})
    # Tesseract's pkg-config file also names curl and libarchive, whose development packages it does not need.
    find_library(NICK_TESSERACT_LIBRARY tesseract HINTS ${NICK_TESSERACT_LIBRARY_DIRS} REQUIRED)
    find_library(NICK_LEPTONICA_LIBRARY NAMES leptonica lept HINTS ${NICK_TESSERACT_LIBRARY_DIRS} REQUIRED)
    target_link_libraries(${target} PRIVATE ${NICK_TESSERACT_LIBRARY} ${NICK_LEPTONICA_LIBRARY})
  endif()
endfunction()
