#!/usr/bin/env bash
# Cross-compiles for aarch64 against Debian's arm64 packages, runs the CPU tests under qemu-user on the NEON path, and
# compares the program's pages with those of a native build. Emulation says nothing of speed.
# Usage: check_arm.sh NATIVE_BUILD_FOLDER [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

native=$(realpath "$1")/bin/nick
work=$(realpath -m "${2:-$root/build-arm}")
sysroot=$work/sysroot
install_packages cmake make pkg-config g++-aarch64-linux-gnu qemu-user python3-pil

make_sysroot() {
    private_apt "$work/apt" deb arm64
    "${apt[@]}" install -y --download-only --no-install-recommends libopencv-dev libgtest-dev libgif-dev \
        libopenjp2-7-dev libheif-dev libqpdf-dev liblcms2-dev libcli11-dev nlohmann-json3-dev libicu-dev libxml2-dev
    local package link
    mkdir -p "$sysroot.part"
    for package in "$work"/apt/archives/*.deb; do
        dpkg-deb --extract "$package" "$sysroot.part"
    done
    mv "$sysroot.part" "$sysroot"
    # What installing would have done: absolute links and the alternatives for BLAS must point into the sysroot.
    find "$sysroot" -type l -lname '/*' | while read -r link; do
        ln -sfn "$sysroot$(readlink "$link")" "$link"
    done
    ln -s blas/libblas.so.3 lapack/liblapack.so.3 "$sysroot/usr/lib/aarch64-linux-gnu/"
}

[ -d "$sysroot" ] || make_sysroot
cmake -S "$root" -B "$work/build" --toolchain "$root/modules/nick/cmake/aarch64.toolchain.cmake" \
    -DCMAKE_SYSROOT="$sysroot" -DNICK_WITH_{TESSERACT,ONNXRUNTIME}=OFF -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build "$work/build" --parallel "$(nproc)" --target opencv_test_nick nick
ctest --test-dir "$work/build" --tests-regex '^cpu$' --output-on-failure

arm=(qemu-aarch64 -L "$sysroot" "$work/build/bin/nick")
expect 0 "${arm[@]}" --version
printed out '^Vector path: NEON$'
cd "$scratch"
# Noise of three greys is full of ties. JPEG is left out, since its decoders may round differently.
/usr/bin/python3 - "$root/samples/data/page.jpg" <<'PYTHON'
import random, sys
from PIL import Image
random.seed(1)
Image.open(sys.argv[1]).save("page.png")
Image.frombytes("L", (701, 403), random.randbytes(701 * 403)).save("noise.png")
Image.frombytes("L", (333, 211), bytes(random.choices((84, 85, 100), k=333 * 211))).save("ties.png")
Image.frombytes("I;16", (333, 211), random.randbytes(333 * 211 * 2)).save("deep.png")
PYTHON
for image in page.png noise.png ties.png deep.png; do
    for arguments in binarize "threshold --window "{3,15,51,183,259,1001}" --k "{-0.15,0,0.2} \
        "threshold --window "{15,183,1001}" --method "{niblack,sauvola,wolf}; do
        read -ra words <<<"$arguments $image --device cpu"
        expect 0 "$native" "${words[@]}" -o native.pbm
        expect 0 "${arm[@]}" "${words[@]}" -o arm.pbm
        cmp native.pbm arm.pbm || fail "Arm differs for: ${words[*]}"
    done
done
echo "The NEON path passes, and gives the native build's bytes."
