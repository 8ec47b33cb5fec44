#!/usr/bin/env bash
# Runs matches and a tournament on a real two-node Slurm, kills a task of each, and expects the
# games of an undisturbed run. Slurm's daemons listen on every interface, so they get a network of
# their own, and a process namespace that ends them all with this script.
#
# usage: slurm_test.sh QIYUAN
set -euo pipefail

readonly skipped=77
script=$(readlink -f "$0")
qiyuan=$(readlink -f "$1")

skip() {
  echo "Skipped: $1"
  exit "$skipped"
}

fail() {
  tail -n 20 ./*.log ./*.shards/*.log >&2 || true
  echo "FAILED: $1" >&2
  exit 1
}

enter_namespaces() {
  local isolate=(unshare --net --uts --pid --fork --kill-child --mount-proc)
  ((EUID == 0)) || skip "starting Slurm needs root"
  "${isolate[@]}" true || skip "this system allows no namespaces"
  "$qiyuan" games othello >/dev/null || skip "this build has no Othello"
  # shellcheck source=tools/scripts/setup.sh
  source "$(dirname "$script")/../../../tools/scripts/setup.sh"
  install_packages iproute2 munge procps slurm-client slurmctld slurmd
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  "${isolate[@]}" "$script" "$qiyuan" "$folder"
}

# await DESCRIPTION COMMAND...
await() {
  local description=$1 deadline=$((SECONDS + 30))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "no sign of $description"
    sleep 0.05
  done
}

nodes_are_idle() { [[ $(sinfo --noheader --states=idle --format=%D 2>/dev/null) == 2 ]]; }

start_slurm() {
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # Without a second address, look-ups fail.
  export SLURM_CONF=$PWD/slurm.conf
  echo CgroupPlugin=cgroup/v1 >cgroup.conf
  cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
NodeName=node1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=2
NodeName=node2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=2
PartitionName=all Nodes=ALL Default=YES
CONF
  mkdir state spool-node1 spool-node2
  mungekey --create --keyfile munge.key
  munged --foreground --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \
    --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" >munge.log 2>&1 &
  await munge test -S munge.socket
  slurmctld -D >slurmctld.log 2>&1 &
  slurmd -D -N node1 >node1.log 2>&1 &
  slurmd -D -N node2 >node2.log 2>&1 &
  await "two idle nodes" nodes_are_idle
}

# An engine that kills one task, in the middle of that task's work.
write_saboteur() {
  export QIYUAN=$qiyuan
  cat >saboteur <<'ENGINE'
#!/bin/bash
[[ -n $SLURM_ARRAY_TASK_ID ]] || exec "$QIYUAN" gtp
exec "$QIYUAN" gtp < <(
  while read -r line; do
    echo "$line"
    if ((++lines == 150)) && mkdir killed 2>/dev/null; then kill -KILL "$PPID"; fi
  done
)
ENGINE
  chmod +x saboteur
}

# All but the header and the times, in any order.
games() { tail -n +2 "$1" | sed 's/,"ms":\[[^]]*\]//' | sort; }

# compare NAME QIYUAN_ARGUMENT...
compare() {
  local name=$1
  shift
  rm -rf killed
  "$qiyuan" "$@" --out "$name-here.jsonl" >"$name-here.log" 2>&1 || fail "$name on one machine"
  "$qiyuan" "$@" --out "$name.jsonl" --slurm 3 >"$name.log" 2>&1 || fail "$name on Slurm"
  [[ -d killed ]] || fail "no task of $name was killed"
  grep -Eq 'runs shards [0-2]$' "$name.log" || fail "the killed shard of $name was not rerun alone"
  cmp <(games "$name-here.jsonl") <(games "$name.jsonl") || fail "$name has other games on Slurm"
  echo "$name: the same $(games "$name.jsonl" | wc -l) lines, in $(grep -c 'Slurm job' "$name.log") jobs"
}

write_tournament() {
  cat >event.toml <<'TOML'
seed = 0
game = "othello"
each = { depth = 1, option.hash = 1 }
entrant = [
  { name = "甲", cmd = "./saboteur", proto = "gtp" },
  { name = "乙" }, { name = "丙" }, { name = "丁" }, { name = "戊" }, { name = "己" },
]
stage = [{ format = "swiss", rounds = 2, games = 4, advance = 2 }, { format = "knockout" }]
TOML
}

if (($# == 1)); then
  enter_namespaces
  exit
fi

cd "$2"
start_slurm
write_saboteur
write_tournament
engines=(othello -engine name=new cmd=./saboteur proto=gtp depth=2 -engine name=old depth=1
  -each option.hash=1)
compare match match "${engines[@]}" -rounds 12
compare sprt match "${engines[@]}" -sprt elo0=0 elo1=15
compare swiss tournament event.toml

"$qiyuan" tournament event.toml --out recorded.jsonl --slurm 2 --one-round -records records \
  >recorded.log 2>&1 || fail "a round with records"
(($(find records -name '*.ggf' | wc -l) == 12)) || fail "the shards did not record every game"

"$qiyuan" tune othello --rounds 6 --nodes 50 --threads 1 --out tuning.jsonl --slurm 3 >tuning.log 2>&1 ||
  fail "a tuning run"
(($(grep -c '"lead"' tuning.jsonl) == 6)) || fail "the tuning run did not keep each round once"

training=(train gomoku:size=9 --weights none --games 70 --nodes 30 --epochs 1 --test-games 0 --threads 1)
"$qiyuan" "${training[@]}" --dir training-here >training-here.log 2>&1 || fail "training on one machine"
"$qiyuan" "${training[@]}" --dir training --slurm 3 >training.log 2>&1 || fail "training on Slurm"
[[ -f training/games-1.2of3.jsonl.zst ]] || fail "self-play was not shared out"
cmp training{-here,}/candidate-1.qyw || fail "training gives other weights on Slurm"
