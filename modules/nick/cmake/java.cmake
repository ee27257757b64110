# OpenCV's Java generator makes a package of each module, from the headers in that module's folder. It is shown one
# folder with the headers of all of ours, so that everything is in org.opencv.nick.
set(_nick_view "${CMAKE_CURRENT_BINARY_DIR}/java_view")
file(REMOVE_RECURSE "${_nick_view}")
file(COPY "${NICK_DIR}/include" DESTINATION "${_nick_view}")
file(COPY "${NICK_DIR}/misc/java" DESTINATION "${_nick_view}/misc")
foreach(_nick_module IN LISTS NICK_MODULES)
  file(COPY "${OPENCV_MODULE_${_nick_module}_LOCATION}/include" DESTINATION "${_nick_view}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${OPENCV_MODULE_${_nick_module}_HEADERS})
endforeach()
set(OPENCV_MODULE_opencv_nick_LOCATION "${_nick_view}" CACHE INTERNAL "")
