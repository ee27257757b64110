#!/usr/bin/env bash
# Runs each sample. Usage: check_samples.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

PATH=$(cd "$1/bin" && pwd):$PATH
page=$root/samples/data/page.jpg
cd "$scratch"
export POCL_CACHE_DIR=${XDG_CACHE_HOME:-${HOME:-$scratch}/.cache}/pocl XDG_CACHE_HOME=$scratch/cache

OPENCV_OPENCL_DEVICE=disabled expect 0 example_nick_threshold_umat "$page" cpu.png
printed out '^CPU path: '
OPENCV_OPENCL_DEVICE=:ALL: expect 0 example_nick_threshold_umat "$page" device.png
[ -z "${OPENCV_NICK_TEST_REQUIRE_OPENCL:-}" ] || printed out '^OpenCL kernel: '
cmp cpu.png device.png

expect 0 example_nick_choose_device cpu.png named.png cpu
expect 0 example_nick_choose_device cpu.png chosen.png
printed out '^\* '
cmp named.png chosen.png

expect 0 example_nick_ocr_boxes "$page" boxes.png
diff <(tr -s ' \n' '\n' <"$root/samples/data/page.txt") <(tr -s ' \n' '\n' <out)
[ -s boxes.png ] || fail "no boxes were drawn"

expect 0 example_nick_read_plate "$root/samples/data/plate.png"
printed out ': NK ?472 ?CV \('

expect 0 example_nick_scan_photo "$root/samples/data/photo.jpg" flat.png "$page" "$root/samples/data/plate.png"
printed out '^the corners: '
printed out 'page.jpg is the same page'
printed out 'plate.png is another'

if [ -n "${OPENCV_NICK_MODELS:-}" ]; then
    expect 0 example_nick_neural_reader "$page"
    [ "$(grep -c -F "$(head -n 1 "$root/samples/data/page.txt")" out)" = 3 ] || fail "an engine misread the first line"
fi

for frame in 1 2 3; do
    cp "$page" frame$frame.jpg
done
expect 0 example_nick_live_viewer frame%d.jpg --output=first.avi --window=31
printed out '^3 frames$'
expect 0 example_nick_live_viewer first.avi --output=second.avi --frames=2
printed out '^2 frames$'

for sample in threshold_umat choose_device ocr_boxes read_plate neural_reader scan_photo live_viewer; do
    expect 1 example_nick_$sample missing.png --output=x.avi
    printed err 'missing.png'
done
