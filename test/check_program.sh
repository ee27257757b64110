#!/usr/bin/env bash
# Uses the nick program as a user would. Usage: check_program.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

build=$(cd "$1" && pwd)
PATH=$build/bin:$PATH
page=$root/samples/data/page.jpg
profile=$scratch/cache/opencv-nick/devices.json
cd "$scratch"
export POCL_CACHE_DIR=${XDG_CACHE_HOME:-${HOME:-$scratch}/.cache}/pocl XDG_CACHE_HOME=$scratch/cache

check_without_opencl() {
    local -x OPENCV_OPENCL_RUNTIME=disabled
    expect 0 nick threshold "$page" -o cpu.png
    silent out
    silent err
    [ ! -e "$profile" ] || fail "devices were measured without OpenCL"
    expect 0 nick devices
    printed out 'no OpenCL device'
    expect 2 nick threshold "$page" -o x.png --device 0
    printed err 'no OpenCL device'
}

check_files() {
    local -x OPENCV_NICK_DEVICE=cpu
    expect 0 nick threshold - -o piped.png <"$page"
    cmp cpu.png piped.png
    expect 0 nick threshold "$page" -o folder
    cmp cpu.png folder/page.png
    expect 0 nick threshold "$page" -o other.png --window 15 --k -0.2
    ! cmp -s cpu.png other.png || fail "--window and --k changed nothing"
    local method
    for method in nick:-0.15 niblack:-0.2 sauvola:0.2 wolf:0.5; do
        expect 0 nick threshold "$page" -o usual.png --method "${method%:*}"
        expect 0 nick threshold "$page" -o "${method%:*}.png" --method "${method%:*}" --k "${method#*:}"
        cmp usual.png "${method%:*}.png"
    done
    cmp cpu.png nick.png
    ! cmp -s other.png niblack.png || fail "--method changed nothing"
    # Only the method differs, so --resume must not take the first result for done.
    expect 0 nick threshold "$page" -o resumed --resume --method wolf --k 0.2
    expect 0 nick threshold "$page" -o resumed --resume --method sauvola --k 0.2
    cmp sauvola.png resumed/page.png

    expect 0 nick ocr "$page"
    silent err
    diff <(tr -s ' \n' '\n' <"$root/samples/data/page.txt") <(tr -s ' \n' '\n' <out)
    cp out printed.txt
    expect 0 nick ocr "$page" -o folder
    cmp printed.txt folder/page.txt
}

check_binarize_and_compare() {
    local -x OPENCV_NICK_DEVICE=cpu
    expect 0 nick binarize "$page" -o results/sub/a.png
    expect 0 nick binarize "$page" -o truths/sub/a_gt.tif
    expect 0 nick binarize "$page" -o results/b.png --more-ink -1 --stroke-width 3
    cp results/sub/a.png truths/b.png
    echo notes >truths/README
    expect 0 nick compare results/sub/a.png truths/b.png --diff diff.png
    printed out '^ +100.00 +100.00 +100.00 +inf +0.00 +results/sub/a.png$'
    expect 0 nick compare results truths --diff diffs
    printed out '^ +100.00 .* sub/a$'
    printed out '^ +[0-9]{1,2}\.[0-9]+ .* b$'
    printed out 'mean of 2'
    cmp diff.png diffs/sub/a.png
    cp cpu.png results/alone.png
    expect 1 nick compare results truths
    printed err 'alone: there is no truth'
    printed out 'mean of 2'
    expect 1 nick compare cpu.png truths/b.png --diff truths/b.png
    cmp results/sub/a.png truths/b.png
    expect 2 nick compare results cpu.png
    expect 2 nick binarize "$page" -o x.png --polarity grey
    expect 2 nick binarize "$page" -o x.png --more-ink 3
}

check_errors() {
    local -x OPENCV_NICK_DEVICE=cpu
    expect 2 nick
    expect 2 nick threshold "$page"
    expect 2 nick threshold "$page" -o x.png --window 50
    printed err '--window is 50.*odd'
    expect 2 nick threshold "$page" -o x.png --k 2
    expect 2 nick threshold "$page" -o x.png --method otsu
    printed err 'sauvola'
    expect 2 nick threshold "$page" -o x.doc
    expect 2 nick threshold cpu.png -o .
    printed err 'overwrite the input'
    expect 1 nick threshold missing.png -o x.png
    printed err 'missing.png.*No such file'
    head -c 50000 "$page" >cut.jpg
    expect 1 nick binarize cut.jpg -o x.png
    printed err 'cut.jpg.*truncated'
    expect 1 nick ocr "$page" -l eng+xyz
    printed err "'xyz'.*tesseract-ocr-xyz"
    expect 2 nick ocr "$page" -c no_such_thing=1
    expect 2 nick ocr "$page" --format txt,pdf
    expect 2 nick ocr "$page" --dpi 0
    expect 1 nick ocr "$page" --time-limit 0.000001
    printed err 'time limit'
    : >empty.png
    expect 1 nick ocr empty.png
    printed err 'empty.png.*empty'
    expect 1 nick threshold "$page" -o cpu.png/x.png
    [ ! -e x.png ] || fail "a failed run left an output"
    expect 0 nick --help
    printed out 'Exit status'
}

check_devices() {
    expect 0 nick ocr "$page" --device 0 --report ocr.jsonl
    silent err
    grep -q '"device":"0"' ocr.jsonl || fail "no kernel ran for OCR"
    cmp printed.txt out
    expect 0 nick threshold "$page" -o device.png --device 0
    silent err
    cmp cpu.png device.png
    cp "$page" copy.jpg
    expect 0 nick threshold "$page" copy.jpg -o batch --device 0 --report batch.jsonl
    [ "$(grep -c '"device":"0"' batch.jsonl)" = 2 ] || fail "no kernel ran in a worker"
    cmp cpu.png batch/copy.png
    [ ! -e "$profile" ] || fail "a named device was measured"
    expect 0 nick devices --benchmark
    [ -s "$profile" ] || fail "--benchmark measured nothing"
    printed out '^Chosen: .*\(binarize\)$'
    printed out '^Chosen: .*\(preparing ocr\)$'
    ! grep -q 'not used' out || fail "a device fails a workload: $(cat out)"

    [ -e "$build/lib/libnick_opencl_layer.so" ] || return 0
    OPENCL_LAYERS=$build/lib/libnick_opencl_layer.so NICK_LAYER_FAIL_LAUNCHES=1 \
        expect 0 nick threshold "$page" -o refused.png --device 0 --report refused.jsonl
    grep -q '"device":"cpu"' refused.jsonl || fail "the report hides the fallback"
    silent out
    printed err 'falls back to the CPU'
    cmp cpu.png refused.png

    # OpenCV's own choice would be the first of PoCL's two devices.
    OPENCL_LAYERS=$build/lib/libnick_opencl_layer.so NICK_LAYER_LOG_CONTEXTS=1 POCL_DEVICES="pthread pthread" \
        OPENCV_OPENCL_DEVICE=:CPU:0 expect 0 nick threshold "$page" -o second.png --device 1
    [ "$(grep -c 'a context is created' err)" = 1 ] || fail "--device 1 did not open one device: $(cat err)"
    cmp cpu.png second.png
}

check_without_opencl
check_files
check_binarize_and_compare
check_errors
expect 0 nick devices
if grep -q '^0 ' out || [ -n "${OPENCV_NICK_TEST_REQUIRE_OPENCL:-}" ]; then
    check_devices
fi
