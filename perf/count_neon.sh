#!/usr/bin/env bash
# Counts the Arm instructions that the thresholds take for each pixel, under qemu-user.
# Usage: count_neon.sh SYSROOT LIBRARY_FOLDER PAGE.pgm, where test/check_arm.sh has made the first two.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cat >"$scratch/count.cpp" <<'CPP'
#include <fstream>
#include <opencv2/nick_core.hpp>

extern "C" __attribute__((noipa)) void boundary() {}

int main(int, char** argv)
{
    std::ifstream file(argv[1], std::ios::binary);
    std::string word;
    int width = 0, height = 0;
    (file >> word >> width >> height >> word).get();
    cv::Mat page(height, width, CV_8U), src, dst = page.clone();
    file.read(page.ptr<char>(), page.total());
    cv::setNumThreads(1);
    for (const int depth : {CV_8U, CV_16U, CV_32F})
    {
        page.convertTo(src, depth, depth == CV_16U ? 257 : 1);
        for (int method = 0; method < 4; method++)
        {
            boundary();
            cv::nick::localThreshold(src, dst, method, 51, std::array{-0.15, -0.2, 0.2, 0.5}[method]);
            boundary();
        }
    }
}
CPP
aarch64-linux-gnu-g++ -std=c++17 -O2 --sysroot "$1" -I "$1/usr/include/opencv4" -I "$1/usr/include/aarch64-linux-gnu/opencv4" \
    -I "$(dirname "$0")/../modules/nick_core/include" "$scratch/count.cpp" -o "$scratch/count" \
    -L "$2" -lopencv_nick_core -lopencv_core -Wl,--allow-shlib-undefined
read -r _ width height _ < <(head -c 30 "$3" | tr -c 'P0-9' ' ' && echo)
echo "Each row has NICK, Niblack, Sauvola and Wolf, for 8 bits, 16 bits and floats."
qemu-aarch64 -L "$1" -E "LD_LIBRARY_PATH=$2" -d in_asm,exec,nochain "$scratch/count" "$3" 2>&1 | awk -v pixels=$((width * height)) '
    /^0x[0-9a-f]+:/ { translated++ }
    /^Trace/ {
        if (translated) size[$3] = translated
        translated = 0
        total += size[$3]
        if ($NF == "boundary" && ++seen % 2 == 0) printf "%.1f%s", total / pixels, seen % 8 ? "\t" : "\n"
        if ($NF == "boundary") total = 0
    }'
