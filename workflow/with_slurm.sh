#!/usr/bin/env bash
# Usage: bash workflow/with_slurm.sh COMMAND...
# Starts a one-node SLURM, runs the command against it, and stops it. The daemons listen on
# loopback only and keep everything in a temporary folder. SLURM_TRIAL_PORT moves their two ports.
set -euo pipefail
PATH="$PATH:/usr/sbin"
fail() { echo "Error: $*" >&2; exit 2; }

[ $# -gt 0 ] || fail "name a command to run."
for program in munged mungekey slurmctld slurmd sbatch; do
  command -v "$program" >/dev/null || fail "no $program. Install Debian's slurm-wlm and munge."
done
# SLURM listens on the address of the machine's name, whatever else it is told.
host=$(hostname -s)
for name in "$host" "$(hostname)"; do
  addresses=$(getent ahostsv4 "$name") && ! grep -qv '^127\.' <<<"$addresses" ||
    fail "the name $name must resolve to loopback alone. Map it to 127.0.1.1 in /etc/hosts."
done

state=$(mktemp -d)
port=${SLURM_TRIAL_PORT:-16817}
daemons=()
export SLURM_CONF="$state/slurm.conf"

stop() {
  if [ -n "${ready:-}" ]; then
    scancel --me || true
    for _ in $(seq 60); do [ -n "$(squeue --noheader)" ] || break; sleep 1; done
  fi
  for pid in "${daemons[@]}"; do
    kill "$pid" 2>/dev/null && wait "$pid" || true
  done
  rm -rf "$state"
}
trap stop EXIT

start() {
  setsid "$@" >>"$state/log" 2>&1 &
  daemons=("$!" "${daemons[@]}")
}

# The memory and the two GPUs are make-believe, so that profiles/slurm's requests are granted.
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=$host($host)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=3600
GresTypes=gpu
NodeName=$host CPUs=$(getconf _NPROCESSORS_ONLN) RealMemory=64000 Gres=gpu:2
PartitionName=trial Nodes=$host Default=YES
CONF
printf 'Name=gpu File=%s\n' /dev/null /dev/zero >"$state/gres.conf"
mkdir "$state/controller" "$state/node" "$state/bin"
# Snakemake's plugin drops SLURM_CONF before it calls srun, which would look for another cluster.
printf '#!/bin/sh\nSLURM_CONF="%s" exec "%s" "$@"\n' "$SLURM_CONF" "$(command -v srun)" \
  >"$state/bin/srun"
chmod +x "$state/bin/srun"
PATH="$state/bin:$PATH"

mungekey --create --keyfile "$state/munge.key"
# --force accepts a socket in a folder that no other user can enter.
start munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
  --pid-file "$state/munged.pid" --seed-file "$state/munge.seed"
for _ in $(seq 100); do [ -S "$state/munge.socket" ] || sleep 0.1; done
start slurmctld -D
start slurmd -D
for _ in $(seq 60); do
  sleep 1
  kill -0 "${daemons[0]}" && kill -0 "${daemons[1]}" || break
  if [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]; then
    ready=1
    break
  fi
done
[ -n "${ready:-}" ] || fail "SLURM did not start:"$'\n'"$(cat "$state/log")"

"$@"
