include(../nick/cmake/common.cmake)
set(the_description "Page geometry, layout, OCR and duplicates")
if(COMMAND ocv_add_module)
  ocv_add_dispatched_file("learned/convolution" AVX2 AVX512_SKX)
endif()
nick_declare_module(nick_ocr opencv_nick_core)
nick_add_support(images/* text/* system/environment system/libraries)
if(WIN32)
  nick_add_support(system/file)
endif()
list(APPEND NICK_LIBRARIES ${CMAKE_DL_LIBS})

# WITH_TESSERACT and HAVE_TESSERACT belong to contrib's text module.
option(NICK_WITH_TESSERACT "OCR, if Tesseract 5 and Leptonica are found" ON)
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
nick_use(TESSERACT NICK_TESSERACT_FOUND "engines/tesseract/[^/]*" "install pkg-config and libtesseract-dev (5 or later)")

option(NICK_WITH_ONNXRUNTIME "The neural engines, if ONNX Runtime's headers are found" ON)
find_path(NICK_ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session)
set(ONNXRUNTIME_INCLUDE_DIR "${NICK_ONNXRUNTIME_INCLUDE_DIR}")
set(ONNXRUNTIME_LIBRARIES "") # it is loaded at run time
nick_use(ONNXRUNTIME ONNXRUNTIME_INCLUDE_DIR "" "run modules/nick/misc/setup.sh")

option(NICK_WITH_YAML "The alphabet of PaddlePaddle's own model files, if yaml-cpp is found" ON)
nick_find(YAML yaml-cpp)
nick_use(YAML NICK_YAML_FOUND engines/neural/configuration "install libyaml-cpp-dev")

nick_create_module(nick_ocr)

if(NOT COMMAND ocv_add_module)
  include(../nick/cmake/dispatch.cmake)
  nick_add_dispatched_file(opencv_nick_ocr learned/convolution AVX2 AVX512_SKX)
endif()
