# Finds the optional libraries for the formats of files.

# OpenCV needs zlib too, and its own build has found or built it already.
if(NOT ZLIB_LIBRARIES)
  find_package(ZLIB QUIET)
endif()
if(ZLIB_LIBRARIES)
  list(APPEND NICK_INCLUDE_DIRS ${ZLIB_INCLUDE_DIRS})
  list(APPEND NICK_LIBRARIES ${ZLIB_LIBRARIES})
else()
  list(FILTER NICK_SOURCES EXCLUDE REGEX "/src/read/deflate[.]cpp$")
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
  nick_use(${codec} usable "(read|write)/${lower}" "install lib${lower}-dev")
endforeach()

option(NICK_WITH_OPENJPEG "Every kind of JPEG 2000, if OpenJPEG is found; otherwise those that OpenCV reads" ON)
if(NICK_WITH_OPENJPEG AND PKG_CONFIG_FOUND AND NOT OPENJPEG_LIBRARIES)
  pkg_check_modules(NICK_OPENJPEG QUIET libopenjp2)
  set(OPENJPEG_INCLUDE_DIRS ${NICK_OPENJPEG_INCLUDE_DIRS})
  set(OPENJPEG_LIBRARIES ${NICK_OPENJPEG_LINK_LIBRARIES})
endif()
set(OPENJPEG_INCLUDE_DIR ${OPENJPEG_INCLUDE_DIRS})
nick_use(OPENJPEG OPENJPEG_LIBRARIES read/jpeg2000 "install libopenjp2-7-dev")

option(NICK_WITH_HEIF "HEIC files, if libheif is found" ON)
nick_find(HEIF libheif>=1.13)
nick_use(HEIF NICK_HEIF_FOUND read/heif "install libheif-dev")

option(NICK_WITH_XLSX "Tables as workbooks, if libxlsxwriter is found" ON)
nick_find(XLSX xlsxwriter)
nick_use(XLSX NICK_XLSX_FOUND write/xlsx "install libxlsxwriter-dev")

option(NICK_WITH_PDF "PDF files, if qpdf's library, Little CMS, libxml2, libjpeg and libtiff are found" ON)
nick_find(PDF libqpdf>=11.3 lcms2 libxml-2.0)
if(NOT NICK_HAVE_JPEG IN_LIST NICK_DEFINITIONS OR NOT NICK_HAVE_TIFF IN_LIST NICK_DEFINITIONS)
  set(NICK_PDF_FOUND FALSE)
endif()
nick_use(PDF NICK_PDF_FOUND "pdf/[^/]*"
         "install libqpdf-dev (11.3 or later), liblcms2-dev, libxml2-dev, libjpeg-dev and libtiff-dev")
list(APPEND NICK_DEFINITIONS POINTERHOLDER_TRANSITION=4) # qpdf 11 warns unless it is told to use std::shared_ptr
