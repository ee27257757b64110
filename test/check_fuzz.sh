#!/usr/bin/env bash
# Fuzzes the module's own parsers of image files under ASan and UBSan. What breaks them is left in the current folder.
# Usage: check_fuzz.sh [SECONDS]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

install_packages clang libclang-rt-dev pkg-config libopencv-dev python3-pil
sources=$root/modules/nick_io/src
read -ra includes < <(pkg-config --cflags opencv4)
clang++ -std=c++17 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all "${includes[@]}" -I"$sources" \
    -I"$root/modules/nick" -I"$root"/modules/nick_{core,io}/include \
    "$root/test/fuzz/fuzz_headers.cpp" "$sources"/read/{headers,bytes,stored_page}.cpp \
    "$root"/modules/nick/support/{images/checks,system/posix/file}.cpp -lopencv_core -lopencv_imgproc -o "$scratch/fuzz"

mkdir "$scratch/seeds"
/usr/bin/python3 - "$scratch/seeds" <<'PYTHON'
import pathlib, sys
from PIL import Image
folder, exif = pathlib.Path(sys.argv[1]), Image.Exif()
exif.update({274: 6, 282: 300.0, 283: 150.0, 296: 2})
(folder / "exif").write_bytes(exif.tobytes())
for extension in ("bmp", "pnm", "webp", "jp2", "j2k"):
    for mode in ("L", "RGB"):
        Image.new(mode, (9, 7)).save(folder / f"{mode}.{extension}", exif=exif, lossless=mode == "L")
PYTHON
"$scratch/fuzz" -max_total_time="${1:-120}" -max_len=1024 -timeout=5 -verbosity=0 -print_final_stats=1 "$scratch/seeds"
