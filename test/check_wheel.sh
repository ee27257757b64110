#!/usr/bin/env bash
# Installs the package from git with pip, and then the repaired wheel in a fresh Debian that has no OpenCV and no
# Tesseract, and runs the Python tests on both. It needs root. Usage: check_wheel.sh [WORK_FOLDER]
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

work=$(realpath -m "${1:-$root/build-wheel}")
system=$scratch/system
install_packages debootstrap
"$root/modules/nick/misc/setup.sh"
"$root/test/get_models.sh" "$work/models"
cd "$scratch"

/usr/bin/python3 -m venv venv
venv/bin/pip install --quiet "git+file://$root" onnxruntime --requirement "$root/test/python/requirements.txt"
OPENCV_NICK_MODELS=$work/models venv/bin/pytest -p no:cacheprovider "$root/test/python"

PATH=/usr/bin:$PATH "$root/modules/nick/misc/build_wheel.sh" "$scratch/dist" "$work"
debootstrap --variant=minbase --include=python3 bookworm "$system" "$(debian_mirror)" >debootstrap.log
[ -z "$(find "$system" -name 'libopencv*' -o -name 'libtesseract*')" ] || fail "the fresh system is not empty"
venv/bin/pip install --quiet --ignore-installed --prefix "$system/usr/local" "$(echo dist/*.whl)[neural]" \
    --requirement "$root/test/python/requirements.txt"
sed -i '1s|.*|#!/usr/bin/python3|' "$system/usr/local/bin/nick"
mkdir "$system/source"
git -C "$root" archive HEAD README.md doc samples/data test/python modules/nick_{core,ocr,io}/include | tar -x -C "$system/source"
cp -r "$work/models" "$system/models"
# The loader needs /proc to find the libraries beside a program.
unshare --mount-proc="$system/proc" chroot "$system" env -i LANG=C.UTF-8 OPENCV_NICK_MODELS=/models NICK_PROGRAM=/usr/local/bin/nick \
    PYTHONPATH=/usr/local/lib/python3.11/site-packages /usr/bin/python3 -m pytest /source/test/python
echo "The package passes when it is built from git, and the wheel passes on its own."
