# Finds the optional libraries. Gathers NICK_DEFINITIONS (a NICK_HAVE_<name> for each), NICK_INCLUDE_DIRS and
# NICK_LIBRARIES, and takes the sources of the missing ones out of NICK_SOURCES.

# nick_use(<name> <found> <sources' pattern> <advice>) takes the rest from <name>_INCLUDE_DIR and <name>_LIBRARIES.
macro(nick_use name found sources advice)
  if(NICK_WITH_${name} AND ${found})
    list(APPEND NICK_DEFINITIONS NICK_HAVE_${name})
    list(APPEND NICK_INCLUDE_DIRS ${${name}_INCLUDE_DIR})
    list(APPEND NICK_LIBRARIES ${${name}_LIBRARIES})
  else()
    list(FILTER NICK_SOURCES EXCLUDE REGEX "/src/(${sources})[.]cpp$")
    if(NICK_WITH_${name})
      message(WARNING "cv::nick is built without ${name}. On Debian, install ${advice}; or pass -DNICK_WITH_${name}=OFF.")
    endif()
  endif()
endmacro()

# WITH_TESSERACT and HAVE_TESSERACT belong to contrib's text module.
option(NICK_WITH_TESSERACT "OCR, if Tesseract 5 and Leptonica are found" ON)
# In a cross build, pkg-config would offer the host's libraries unless it is told where the target's are.
if(NOT CMAKE_CROSSCOMPILING OR DEFINED ENV{PKG_CONFIG_LIBDIR} OR DEFINED ENV{PKG_CONFIG_SYSROOT_DIR})
  find_package(PkgConfig QUIET)
else()
  set(PKG_CONFIG_FOUND FALSE)
endif()
if(NICK_WITH_TESSERACT AND PKG_CONFIG_FOUND)
  pkg_check_modules(NICK_TESSERACT QUIET tesseract>=5 lept)
endif()
if(NICK_WITH_TESSERACT AND NICK_TESSERACT_FOUND)
  # Tesseract's pkg-config file also names curl and libarchive, whose development packages it does not need.
  # On Windows, the names that it gives for these two hold their versions.
  string(REGEX MATCH "tesseract[^;]*" tesseract_name "${NICK_TESSERACT_LIBRARIES}")
  string(REGEX MATCH "lept[^;]*" leptonica_name "${NICK_TESSERACT_LIBRARIES}")
  find_library(NICK_TESSERACT_LIBRARY NAMES ${tesseract_name} tesseract HINTS ${NICK_TESSERACT_LIBRARY_DIRS} REQUIRED)
  find_library(NICK_LEPTONICA_LIBRARY NAMES ${leptonica_name} leptonica lept HINTS ${NICK_TESSERACT_LIBRARY_DIRS} REQUIRED)
  set(TESSERACT_INCLUDE_DIR ${NICK_TESSERACT_INCLUDE_DIRS})
  set(TESSERACT_LIBRARIES ${NICK_TESSERACT_LIBRARY} ${NICK_LEPTONICA_LIBRARY})
endif()
nick_use(TESSERACT NICK_TESSERACT_FOUND "ocr/tesseract/[^/]*|base/pix"
         "pkg-config and libtesseract-dev (5 or later)")

# OpenCV needs zlib too, and its own build has found or built it already.
if(NOT ZLIB_LIBRARIES)
  find_package(ZLIB QUIET)
endif()
if(ZLIB_LIBRARIES)
  list(APPEND NICK_INCLUDE_DIRS ${ZLIB_INCLUDE_DIRS})
  list(APPEND NICK_LIBRARIES ${ZLIB_LIBRARIES})
else()
  list(FILTER NICK_SOURCES EXCLUDE REGEX "/src/io/read/deflate[.]cpp$")
endif()

foreach(codec IN ITEMS JPEG PNG TIFF GIF)
  option(NICK_WITH_${codec} "${codec} files, if their library is found" ON)
  # OpenCV's own build has found or built some of them already, under the same names.
  if(NICK_WITH_${codec} AND NOT ${codec}_LIBRARIES)
    find_package(${codec} QUIET)
  endif()
  set(usable "${${codec}_LIBRARIES}")
  if(codec STREQUAL "TIFF" AND usable)
    # Before 4.5, libtiff's errors could only be caught for the whole process.
    find_file(tiff_header tiffio.h PATHS ${TIFF_INCLUDE_DIR} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    file(STRINGS "${tiff_header}" usable REGEX TIFFOpenOptionsAlloc)
    if(NOT ZLIB_LIBRARIES)
      set(usable "")
    endif()
  endif()
  string(TOLOWER ${codec} lower)
  nick_use(${codec} usable "io/(read|write)/${lower}" lib${lower}-dev)
endforeach()

option(NICK_WITH_OPENJPEG "Every kind of JPEG 2000, if OpenJPEG is found; otherwise those that OpenCV reads" ON)
if(NICK_WITH_OPENJPEG AND PKG_CONFIG_FOUND AND NOT OPENJPEG_LIBRARIES)
  pkg_check_modules(NICK_OPENJPEG QUIET libopenjp2)
  set(OPENJPEG_INCLUDE_DIRS ${NICK_OPENJPEG_INCLUDE_DIRS})
  set(OPENJPEG_LIBRARIES ${NICK_OPENJPEG_LINK_LIBRARIES})
endif()
set(OPENJPEG_INCLUDE_DIR ${OPENJPEG_INCLUDE_DIRS})
nick_use(OPENJPEG OPENJPEG_LIBRARIES io/read/jpeg2000 libopenjp2-7-dev)

# nick_find(<name> <module>...) asks pkg-config, and sets what nick_use() needs.
macro(nick_find name)
  if(NICK_WITH_${name} AND PKG_CONFIG_FOUND)
    pkg_check_modules(NICK_${name} QUIET ${ARGN})
    set(${name}_INCLUDE_DIR ${NICK_${name}_INCLUDE_DIRS})
    set(${name}_LIBRARIES ${NICK_${name}_LINK_LIBRARIES})
  endif()
endmacro()

option(NICK_WITH_HEIF "HEIC files, if libheif is found" ON)
nick_find(HEIF libheif>=1.13)
nick_use(HEIF NICK_HEIF_FOUND io/read/heif libheif-dev)

option(NICK_WITH_YAML "The alphabet of PaddlePaddle's own model files, if yaml-cpp is found" ON)
nick_find(YAML yaml-cpp)
nick_use(YAML NICK_YAML_FOUND ocr/neural/configuration libyaml-cpp-dev)

option(NICK_WITH_PDF "PDF files, if qpdf's library, Little CMS, libjpeg and libtiff are found" ON)
nick_find(PDF libqpdf>=11.3 lcms2)
if(NOT NICK_HAVE_JPEG IN_LIST NICK_DEFINITIONS OR NOT NICK_HAVE_TIFF IN_LIST NICK_DEFINITIONS)
  set(NICK_PDF_FOUND FALSE)
endif()
nick_use(PDF NICK_PDF_FOUND "io/pdf/[^/]*" "libqpdf-dev (11.3 or later), liblcms2-dev, libjpeg-dev and libtiff-dev")
list(APPEND NICK_DEFINITIONS POINTERHOLDER_TRANSITION=4) # qpdf 11 warns unless it is told to use std::shared_ptr
