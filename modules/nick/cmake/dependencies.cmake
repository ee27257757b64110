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
option(NICK_WITH_TESSERACT "OCR and PDF output, if Tesseract 5 and Leptonica are found" ON)
find_package(PkgConfig QUIET)
if(NICK_WITH_TESSERACT AND PKG_CONFIG_FOUND)
  pkg_check_modules(NICK_TESSERACT QUIET tesseract>=5 lept)
endif()
if(NICK_WITH_TESSERACT AND NICK_TESSERACT_FOUND)
  # Tesseract's pkg-config file also names curl and libarchive, whose development packages it does not need.
  find_library(NICK_TESSERACT_LIBRARY tesseract HINTS ${NICK_TESSERACT_LIBRARY_DIRS} REQUIRED)
  find_library(NICK_LEPTONICA_LIBRARY NAMES leptonica lept HINTS ${NICK_TESSERACT_LIBRARY_DIRS} REQUIRED)
  set(TESSERACT_INCLUDE_DIR ${NICK_TESSERACT_INCLUDE_DIRS})
  set(TESSERACT_LIBRARIES ${NICK_TESSERACT_LIBRARY} ${NICK_LEPTONICA_LIBRARY})
endif()
nick_use(TESSERACT NICK_TESSERACT_FOUND "ocr/tesseract/[^/]*|base/pix|io/write/pdf"
         "pkg-config and libtesseract-dev (5 or later)")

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
