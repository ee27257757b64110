#!/usr/bin/env bash
# Builds a wheel that carries its libraries and English, on Debian 12, for the python3 on the PATH. The first run takes
# about 12 minutes on two cores. Usage: build_wheel.sh [OUTPUT_FOLDER [WORK_FOLDER]]
set -euo pipefail

root=$(cd "$(dirname "$0")/../../.." && pwd)
output=$(realpath -m "${1:-$root/build-wheel/dist}")
work=$(realpath -m "${2:-$root/build-wheel}")
prefix=$work/prefix
# shellcheck source=modules/nick/misc/packages.sh
source "$root/modules/nick/misc/packages.sh"
"$root/modules/nick/misc/setup.sh"
install_packages libwebp-dev libde265-dev libzstd-dev liblzma-dev

# Debian's builds of these three would bring a hundred more libraries into the wheel, and some are under the GPL.
build_from_source "$work" opencv "${small_opencv[@]}" -DCPU_DISPATCH=AVX2 -DOPENCL_INCLUDE_DIR=/usr/include
build_from_source "$work" tiff -D{jbig,cxx}=OFF -Dtiff-{tools,tests,contrib,docs}=OFF
build_from_source "$work" libheif -DWITH_{X265,AOM_ENCODER,AOM_DECODER,DAV1D,RAV1E,SvtEnc,EXAMPLES,GDK_PIXBUF}=OFF \
    -DENABLE_PLUGIN_LOADING=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Doxygen=ON

python3 -m venv --clear "$work/tools"
export PATH=$work/tools/bin:$PATH LD_LIBRARY_PATH=$prefix/lib
pip install --quiet auditwheel patchelf wheel
rm -rf "$work"/{plain,unpacked,packed}
pip wheel "$root" --no-deps --wheel-dir "$work/plain" --config-settings "build-dir=$work/nick/{wheel_tag}" \
    --config-settings "cmake.define.OpenCV_DIR=$prefix/lib/cmake/opencv4"

wheel unpack "$work"/plain/*.whl --dest "$work/unpacked"
package=$(echo "$work"/unpacked/*/opencv_nick)
licences=$(echo "$work"/unpacked/*/*.dist-info)/licenses
install -D --mode 644 --target-directory "$package/tessdata" /usr/share/tesseract-ocr/5/tessdata/eng.traineddata
for name in opencv tiff libheif; do
    cp "$work/src/$name/debian/copyright" "$licences/$name"
done
{
    echo tesseract-ocr-eng
    ldd "$package"/*.so* | awk '$3 ~ "^/(usr/)?lib" { sub(".*/", "*/", $3); print $3 }' | sort -u |
        xargs dpkg-query --search | cut -d: -f1
} | sort -u | while read -r name; do
    cp "/usr/share/doc/$name/copyright" "$licences/$name"
done
mkdir "$work/packed"
wheel pack "$work"/unpacked/* --dest-dir "$work/packed"
auditwheel repair "$work"/packed/*.whl --strip --wheel-dir "$output"
ls "$output"/opencv_nick-*.whl
