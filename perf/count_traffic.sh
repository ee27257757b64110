#!/usr/bin/env bash
# Counts what each kernel does for a pixel, in Oclgrind. Usage: count_traffic.sh BUILD_FOLDER
set -euo pipefail

runtime=$(oclgrind printenv LD_PRELOAD)
export OPENCV_OPENCL_RUNTIME=${runtime%%:*} OPENCV_OPENCL_DEVICE=Oclgrind:: OPENCV_OPENCL_CACHE_ENABLE=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# count KERNEL WINDOW WIDTH HEIGHT COMPUTE_UNITS
count() {
    { printf 'P5 %d %d 255\n' "$3" "$4" && head -c $(($3 * $4)) /dev/zero; } >"$scratch/page.pgm"
    OPENCV_NICK_KERNEL=$1 oclgrind --inst-counts --max-wgsize 256 --compute-units "$5" \
        "$build/bin/nick" threshold "$scratch/page.pgm" -o "$scratch/out.png" --window "$2" --device 0 2>&1 |
        tr -d , | awk -v name="$1, window $2, $3x$4, $5 compute units" -v pixels=$(($3 * $4)) '
            / (load|store) global / { bytes += substr($(NF - 1), 2) }
            / (load|store) local / { shared += substr($(NF - 1), 2) }
            /^ *[0-9]+ - / && !/ phi$|llvm[.]dbg/ { instructions += $1 }
            /call _Z7barrier/ { barriers += $1 }
            # Calls of vloadN and vstoreN are listed by their mangled names, where AS1 is global memory.
            /call _Z[0-9]+v(load|store).*AS1/ {
                lanes = $0; sub(/.*v(load|store)/, "", lanes)
                bytes += $1 * int(lanes) * ($0 ~ /AS1K?j/ ? 4 : 1)
            }
            END {
                printf "%s: %.1f global bytes, %.1f local bytes, ", name, bytes / pixels, shared / pixels
                printf "%.0f instructions, %.2f barriers\n", instructions / pixels, barriers / pixels
            }'
}

build=$1
for window in 9 15 33; do
    for kernel in global hybrid local; do
        count $kernel $window 128 128 1
    done
done
for window in 9 15 33 75 151; do
    count sliding $window 2500 400 1
done
count sliding 33 2501 400 1

# binarize skips plain paper, so its page is full of strokes.
/usr/bin/python3 -c 'import sys
sys.stdout.buffer.write(b"P5 128 128 255\n" + bytes(40 if (i % 128 + i // 128) % 12 < 3 else 220 for i in range(128 * 128)))' \
    >"$scratch/page.pgm"
oclgrind --inst-counts --max-wgsize 256 "$build/bin/nick" binarize "$scratch/page.pgm" -o "$scratch/out.png" --device 0 2>&1 |
    tr -d , | awk -v pixels=$((128 * 128)) '
        / (load|store) global |call _Z[0-9]+v(load|store).*AS1/ { global += $1 }
        / load constant |call _Z[0-9]+vload.*AS2/ { constant += $1 }
        END { printf "binarize: %.1f global loads and stores, %.1f constant loads\n", global / pixels, constant / pixels }'
