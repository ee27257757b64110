# The native library of an app. Name this file in Gradle's externalNativeBuild, and set OpenCV_DIR to the folder
# sdk/native/jni of OpenCV's Android SDK.
cmake_minimum_required(VERSION 3.21)
project(CameraThreshold CXX)

if(NOT TARGET opencv_nick_core)
  set(BUILD_opencv_nick_ocr OFF CACHE BOOL "")
  set(BUILD_opencv_nick_io OFF CACHE BOOL "")
  find_package(OpenCV REQUIRED COMPONENTS core imgproc)
  add_subdirectory(../.. nick)
endif()

add_library(camera_threshold SHARED camera_threshold.cpp)
target_link_libraries(camera_threshold PRIVATE opencv_nick_core)
if(NOT ANDROID) # the NDK has jni.h among its system headers
  target_include_directories(camera_threshold SYSTEM PRIVATE "${JAVA_INCLUDE_PATH}" "${JAVA_INCLUDE_PATH2}")
endif()
