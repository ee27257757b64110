#!/usr/bin/env bash
# Runs a few cases of the perf suite once, and the report on them. No time is judged. Usage: check_perf.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

filter='Methods_cpu.*/1:Methods_cpu.*/2:Page_peers.*/16:Page_peers.*/19:Study_cpu.*/?:Study_cpu.*/??:OCL_DeviceStudy_transfers.*/?'
expect 0 "$1/bin/opencv_perf_nick" --gtest_filter="$filter" --perf_force_samples=2 --perf_threads=1 \
    --gtest_output="xml:$scratch/perf.xml"
printed out 'PERFSTAT.*samples=2 '
expect 0 "$root/perf/report.py" "$scratch/perf.xml" -o "$scratch/report"
expect 0 cat "$scratch/report/results.md"
printed out '^\| nick / copy \| [0-9.]+x \|$'
printed out '^\| BGR \| [0-9.]+ \([0-9.]+x\) \|$'
printed out '^\| sequential \|.*% \|$'
[ -s "$scratch/report/study.png" ] || fail "there is no plot"
expect 1 "$root/perf/report.py" "$root/README.md" -o "$scratch/report"

# A line that is known: 2 ms, and 3 ms a megapixel.
cd "$root/perf"
expect 0 /usr/bin/python3 -B -c 'import report; print(*(round(x, 6) for x in report.fit_line([1, 2, 4], [5, 8, 14])))'
printed out '^2.0 3.0 0.0 0.0$'
