#!/usr/bin/env bash
# Runs nick-array.sbatch on a real one-node Slurm, kills one task and preempts another, and compares the files with
# those of one run. It needs root. Slurm runs from a scratch folder, in a network namespace that has only loopback.
# Usage: check_slurm.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

[ "$(id -u)" = 0 ] || fail "Slurm's daemons need root"
if [ "${2:-}" != --inside ]; then
    install_packages slurmctld slurmd slurm-client munge iproute2 procps
    unshare --net --uts "$0" "$1" --inside
    exit
fi
PATH=$(cd "$1/bin" && pwd):$PATH
export SLURM_CONF=$scratch/slurm.conf OPENCV_NICK_DEVICE=cpu
cd "$scratch"

# wait_until COMMAND...
wait_until() {
    local deadline=$((SECONDS + 180))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "still not '$*': $(tail -n 20 ./*.log)"
        sleep 0.1
    done
}
has_state() { [ "$(squeue --noheader --states=all --jobs="$1" --format=%T | sort -u)" = "$2" ]; }
node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # without a second address, getaddrinfo tells Slurm that there is no IPv4
    hostname localhost
    cat >"$SLURM_CONF" <<CONF
ClusterName=nick
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
NodeName=localhost CPUs=2
PartitionName=all Nodes=localhost Default=YES
CONF
    mkdir state spool
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    trap 'scancel --partition=all; jobs -p | xargs -r kill; wait; rm -rf "$scratch"' EXIT
    munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
        --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" &>munge.log &
    wait_until test -S munge.socket
    slurmctld -D &>slurmctld.log &
    slurmd -D &>slurmd.log &
    wait_until node_is_idle
}

# A requeued task would otherwise wait two minutes, for its old credential to expire.
requeue() {
    scontrol requeue "$1"
    wait_until has_state "$1" PENDING
    scontrol update JobId="$1" StartTime=now
}

mkdir -p scans/box
for number in {1..24}; do
    cp "$root/samples/data/page.jpg" "scans/box/$number.jpg"
done
nick binarize scans/box/1.jpg -o scans/box/1.tif
arguments=(ocr scans --format "txt,pdf")
nick "${arguments[@]}" -o expected --quiet

start_slurm
job=$(sbatch --parsable --array=0-2 "$root/samples/cli/nick-array.sbatch" "${arguments[@]}" -o shared)
wait_until test -s nick-reports/0-of-3.jsonl
scancel --full --signal=KILL "${job}_0"
wait_until test -s nick-reports/1-of-3.jsonl
requeue "${job}_1"
wait_until has_state "${job}_0" CANCELLED
requeue "${job}_0"
wait_until has_state "$job" COMPLETED

diff -r --exclude=.nick-resume.jsonl expected shared
for task in 0 1; do
    expect 0 tail -n 1 "nick-${job}_$task.log"
    printed out ' [1-9] done, 0 failed, [1-9] already there'
done
[ "$(cat nick-reports/*.jsonl | grep -cE '"status":"(done|present)"')" = 25 ] || fail "the reports lack an input"

job=$(sbatch --parsable --array=1,2 "$root/samples/cli/nick-array.sbatch" "${arguments[@]}" -o shared)
wait_until has_state "$job" FAILED
expect 0 grep NICK_SHARDS "nick-${job}_1.log"
echo "Three shards, two of them requeued, gave the files of one run."
