#!/usr/bin/env bash
# Packs programs with the libraries that they need, for a machine that has only a GPU driver.
# Usage: pack.sh ARCHIVE.tar.gz PROGRAM...
set -euo pipefail

archive=$1
shift
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
bundle=$stage/nick-bundle
mkdir -p "$bundle"/{bin,lib,runtime,tessdata}

# The first line of ldconfig's list that names this library.
find_library() {
    PATH=$PATH:/sbin ldconfig -p | awk -v name="$1" '$1 == name && !seen++ { print $NF }'
}

cp "$@" "$bundle/bin"
cp "$(dirname "$0")/run" "$bundle"
ldd "$@" | awk '$2 == "=>" { print $3 } $1 ~ /^\/.*ld-linux/ { print $1 }' | sort -u | while read -r library; do
    case ${library##*/} in
    # The GPU's driver needs these too, so `run` takes the newer of the machine's and the bundle's.
    ld-linux* | libc.so* | libm.so* | libdl.so* | libpthread.so* | librt.so* | libresolv.so* | libstdc++* | libgcc_s*)
        cp -L "$library" "$bundle/runtime" ;;
    *) cp -L "$library" "$bundle/lib" ;;
    esac
done
for stub in libdl.so.2 libpthread.so.0 librt.so.1; do
    cp -L "$(find_library $stub)" "$bundle/runtime"
done

loader=$(find_library libOpenCL.so.1)
if [ -z "$loader" ]; then
    echo "The bundle needs an OpenCL loader. On Debian, install ocl-icd-libopencl1." >&2
    exit 1
fi
cp -L "$loader" "$bundle/lib/libOpenCL.so.1"
data=${TESSDATA_PREFIX:-/usr/share/tesseract-ocr/5/tessdata}/eng.traineddata
[ ! -e "$data" ] || cp "$data" "$bundle/tessdata"

tar -C "$stage" -czf "$archive" nick-bundle
echo "$archive: $(($(stat -c %s "$archive") / 1000000)) MB"
