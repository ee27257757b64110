#!/usr/bin/env bash
# Compiles the sliding kernel for an AMD GPU and, if CUDA's ptxas is there, for an NVIDIA one, and prints its registers,
# its spills and its length. It needs Debian's clang-14 and libclc-14, and no GPU.
set -euo pipefail

kernels=$(dirname "$0")/../modules/nick_core/src/opencl
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# compile LIBRARY FLAGS...: the source in the scratch folder, to assembly beside it
compile() {
    clang-14 -x cl -cl-std=CL1.1 -O3 -w -S -Xclang -finclude-default-header -Xclang -mlink-builtin-bitcode \
        -Xclang "/usr/lib/clc/$1.bc" "${@:2}" "$scratch/kernel.cl" -o "$scratch/kernel.s"
}

for rule in nick niblack sauvola wolf wolf-first-pass; do
    cat "$kernels"/{threshold_prelude,spread,"rule_${rule%%-*}",window,sliding}.cl >"$scratch/kernel.cl"
    for channels in 1 3; do
        options=(-DVEC=1 -DDEEP=0 -DWIDE=0 -DWORD_ALIGNED=1 "-DCHANNELS=$channels" -DGREY_{BLUE=3735,GREEN=19235,RED=9798,SHIFT=15})
        [ $rule != wolf-first-pass ] || options+=(-DMEASURE)
        compile gfx906-amdgcn-mesa-mesa3d -target amdgcn-mesa-mesa3d -mcpu=gfx906 -nogpulib "${options[@]}"
        awk -v name="$rule, channels: $channels" '
            /^nick_sliding:/ { inside = 1 }
            inside && /^\t(v|s|ds|global)_/ { instructions++ }
            inside && /; NumVgprs:/ { registers = $3 }
            inside && /; ScratchSize:/ {
                printf "%s; gfx906: %d registers, %d bytes spilled, %d instructions", name, registers, $3, instructions
                exit
            }
        ' "$scratch/kernel.s"
        if command -v ptxas >/dev/null; then
            compile nvptx64--nvidiacl -target nvptx64-nvidia-nvcl "${options[@]}"
            sed -i 's/^\.target .*/.target sm_75/; s/^\.version .*/.version 6.3/' "$scratch/kernel.s"
            ptxas -v --gpu-name sm_86 "$scratch/kernel.s" -o "$scratch/kernel.bin" 2>&1 |
                awk '/Used [0-9]+ registers/ { printf "; sm_86: %d registers", $5 }'
        fi
        echo
    done
done
