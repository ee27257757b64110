#!/usr/bin/env bash
# Compiles every kernel as strict OpenCL C 1.1. Usage: check_kernels.sh CLANG
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

clang=$1
cd "$root/modules/nick_core/src/opencl"
grey=(-DGREY_{BLUE=3735,GREEN=19235,RED=9798,SHIFT=15})
# The standard reserves these names, though clang does not.
reserved=(quad complex imaginary {bool,half,quad}{2,3,4,8,16} {float,double}{2,3,4,8,16}x{2,3,4,8,16})

# compile "FILE..." OPTION...
compile() {
    read -ra names <<<"$1"
    printf '%s.cl\n' "${names[@]}" >>"$scratch/compiled"
    { echo "#pragma GCC poison ${reserved[*]}" && printf '#include "%s.cl"\n' "${names[@]}"; } |
        "$clang" -x cl -cl-std=CL1.1 -target spir -Xclang -cl-ext=-cl_khr_fp64,-cl_khr_fp16 -fsyntax-only -pedantic \
            -Werror -I. "${grey[@]}" "${@:2}" - || fail "$* does not compile"
}

for rule in rule_*.cl; do
    shared="threshold_prelude rounding spread ${rule%.cl} window"
    for options in -DCHANNELS={1,3,4}" -DWORD_ALIGNED="{0,1" -DMEASURE"}; do
        read -ra flags <<<"$options -DDEEP=0 -DWIDE=0"
        compile "$shared per_pixel" -DVEC=1 "${flags[@]}"
        compile "$shared sliding" -DVEC=1 "${flags[@]}"
        compile "$shared chunks sliding_chunks" -DVEC=16 "${flags[@]}"
    done
    compile "$shared chunks sliding_chunks" -DVEC=16 -DCHANNELS=1 -DWORD_ALIGNED=1 -DDEEP=1 -DWIDE=1
done
compile "page_prelude page_types page_rules page_grey page_survey page_paper" -DTILE_SIDE=64
echo '__constant short WEIGHTS[16] = {0};' >"$scratch/weights.cl"
compile "page_prelude ink_types ink_rules ink_cells ink_layers" -include "$scratch/weights.cl"
compile resample -DCELL_BITS=4 -DPLACE_BITS=8 -DPHASE_BITS=5 -DWEIGHT_BITS=10 -DCHANNELS=3
sort -u "$scratch/compiled" | diff - <(printf '%s\n' *.cl | sort) || fail "some kernels were not compiled"
