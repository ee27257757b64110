# shellcheck shell=bash
# Cross-builds the libraries that the module uses, from Debian's sources, for check_windows.sh.
# shellcheck disable=SC2154 # check_windows.sh sets root, work, prefix and cross

cross_build() {
    build_from_source "$work" "$1" "${cross[@]}" -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG -w" "${@:2}"
}

cross_build_lcms() {
    [ ! -e "$work/lcms2.done" ] || return 0
    (
        cd "$(debian_source "$work/src" lcms2)" || exit
        ./configure --host=x86_64-w64-mingw32 --prefix="$prefix" --disable-static --without-{jpeg,tiff,zlib} CFLAGS=-O1
        make --jobs "$(nproc)" --directory src install
        make --directory include install
        make install-pkgconfigDATA
    )
    touch "$work/lcms2.done"
}

# ICU's own build would first need a native build of its tools.
cross_build_icu() {
    local source
    source=$(debian_source "$work/src" icu)
    cp "$root/test/windows/icu/CMakeLists.txt" "$source"
    cross_build icu -DICU_SOURCE="$source/source"
}

cross_build_libraries() {
    # Header-only libraries are the same on every system.
    mkdir -p "$prefix"/{include,share/cmake}
    cp -r /usr/include/{CLI,nlohmann,CL} "$prefix/include"
    cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"

    # One opencv_world, as in OpenCV's own package for Windows.
    cross_build opencv "${small_opencv[@]}" -DBUILD_opencv_world=ON -DCPU_DISPATCH= -DWITH_{WEBP,JPEG,OPENJPEG}=OFF \
        -DOPENCL_INCLUDE_DIR="$prefix/include" -DOPENCV_BIN_INSTALL_PATH=bin -DOPENCV_SKIP_CMAKE_ROOT_CONFIG=ON \
        -DOPENCV_CONFIG_INSTALL_PATH=lib/cmake/opencv4
    cross_build googletest -DBUILD_GMOCK=OFF -DBUILD_SHARED_LIBS=OFF
    cross_build libpng1.6 -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF
    cross_build libjpeg-turbo -DWITH_{SIMD,TURBOJPEG}=OFF -DENABLE_STATIC=OFF
    cross_build tiff -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF
    cross_build leptonlib -DSW_BUILD=OFF
    # Tesseract and qpdf name system libraries in a case that only Windows ignores.
    sed -i 's/ Ws2_32)/ ws2_32)/' "$(debian_source "$work/src" tesseract)/CMakeLists.txt"
    cross_build tesseract -D{SW_BUILD,OPENMP_BUILD,BUILD_TRAINING_TOOLS}=OFF \
        -D{GRAPHICS_DISABLED,DISABLE_ARCHIVE,DISABLE_CURL}=ON
    cross_build_lcms
    cross_build_icu
    cross_build libxml2 -DLIBXML2_WITH_{ICONV,LZMA,ZLIB,PYTHON,PROGRAMS,TESTS,FTP,HTTP}=OFF
    # Only qpdf's library is wanted.
    sed -i -E 's/Advapi32/advapi32/; /^add_subdirectory.(qpdf|libtests|examples|zlib-flate|manual|fuzz)/d' \
        "$(debian_source "$work/src" qpdf)/CMakeLists.txt"
    cross_build qpdf -D{BUILD_STATIC_LIBS,BUILD_DOC,INSTALL_EXAMPLES,USE_IMPLICIT_CRYPTO}=OFF -DREQUIRE_CRYPTO_NATIVE=ON
}
