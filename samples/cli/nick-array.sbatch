#!/usr/bin/env bash
# Shares a folder among the tasks of a Slurm job array. doc/program.md explains it.
#
#   sbatch --array=0-15 --cpus-per-task=8 nick-array.sbatch ocr scans -o text --format txt,pdf
#
# NICK names the program if it is not on the PATH. NICK_SHARDS gives the number of shards when only some of them are
# submitted again. NICK_REPORTS is the folder for the reports.
#SBATCH --job-name=nick
#SBATCH --output=nick-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
set -euo pipefail

if [ -z "${SLURM_ARRAY_TASK_ID:-}" ] || [ $# -eq 0 ]; then
    echo "usage: sbatch --array=0-LAST nick-array.sbatch threshold|binarize|ocr IN... -o OUT [OPTION...]" >&2
    exit 2
fi
shard=$SLURM_ARRAY_TASK_ID
shards=${NICK_SHARDS:-$SLURM_ARRAY_TASK_COUNT}
if [ -z "${NICK_SHARDS:-}" ] && [ "$SLURM_ARRAY_TASK_MAX" -ne $((shards - 1)) ]; then
    echo "The array must be 0-LAST without gaps. To repeat some shards, set NICK_SHARDS to the first run's count." >&2
    exit 2
fi
# Without --cpus-per-task, as with --exclusive, Slurm tells the cores only for the node.
cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-$(nproc)}}

exec "${NICK:-nick}" "$1" --shard "$shard/$shards" --jobs "$cores" --resume \
    --report "${NICK_REPORTS:-nick-reports}/$shard-of-$shards.jsonl" "${@:2}"
