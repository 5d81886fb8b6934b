# Process 1 of a sandbox. It ends with its stdin, and the kernel then kills all that is left.
# A slot runs one handler at a time, so a run costs one fork and one exec.
exchange=$1
ulimit -c 0 -d "$2" -f "$3"
ulimit -u "$4" 2>/dev/null

# It is a subshell, since bash itself would follow a handler that dies of SIGINT.
slot() (
  set -m # each handler gets a process group of its own
  echo "$1 $BASHPID"
  { read -r && while . "$exchange/$1.sh"; do :; done; } <"$exchange/$1.go"
)

# Runs the slot's handler once for each request, until one asks for another to be loaded.
serve() {
  while start "$exchange/$1"; echo "$1 $?"; read -r || exit; [ -z "$REPLY" ]; do :; done
}

# One tracer serves all of a slot's runs, so no run pays for its start, and its lines are one handler's.
# Without "verbose" it prints no arguments or variables of a program, and with -s0 no data.
# A handler that asks for its cores is told all of them, which it has unless it ends soon.
watched_slot() {
  strace -f -qq -y -s0 --seccomp-bpf -e signal=none -o "$exchange/$1.trace" \
    -e 'trace=%file,exit_group,fchdir,getdents64,clone,?clone3,?fork,?vfork,connect,sendto,sendmsg,bind,getsockname,ptrace,sched_getaffinity' \
    -e 'verbose=connect,sendto,sendmsg,bind,getsockname,?clone3,?openat2' \
    ${2:+"--inject=sched_getaffinity:poke_exit=@arg3=$2"} \
    bash --norc -c "exchange=\$1; $(declare -f slot serve); slot \$2" hook-studio "$exchange" "$1"
}

# Runs a slot and then says that it is gone, or its next run would pass for a timeout. It outlives a "pkill bash".
supervise() {
  trap : TERM
  "$@"
  echo "$2 -1"
}

# Sets $number to a field of a process's status, and starts no program: a handler may have used up the processes.
status() {
  fields=
  read -rd '' fields <"/proc/$1/status"
  [[ $fields =~ $'\n'$2:.([0-9]+) ]] && number=${BASH_REMATCH[1]}
}

# Gives a slot's process and its tracer these cores.
move() {
  status "$1" TracerPid && tracer=$number && taskset -pc "$2" "$1" && taskset -pc "$2" "$tracer"
} >/dev/null

# Gives them to all that the slot has left on one core, too. A thread may fork meanwhile, so it looks again.
release() {
  move "$1" "$2" || return
  for _ in {1..10}; do
    held=$(grep -lx "TracerPid:.$tracer" /proc/[0-9]*/task/*/status | xargs -r grep -lx "Cpus_allowed_list:.$3")
    [ "$held" ] || return
    for thread in $held; do
      thread=${thread%/status}
      taskset -pc "$2" "${thread##*/}"
    done
  done
} >/dev/null

# Kills a slot, and its handler with the handler's group.
end() {
  kill -STOP "$1"
  for process in /proc/[0-9]*; do
    process=${process##*/}
    status "$process" PPid && [ "$number" = "$1" ] && kill -9 -- "$process" "-$process"
  done
  kill -9 "$1"
}

echo ready
exec 2>/dev/null
set -m # or handlers would ignore SIGINT
while read -r verb first second third; do
  case $verb in
    open) supervise slot "$first" & ;;
    watch) supervise watched_slot "$first" "$second" & ;;
    hold) move "$first" "$second"; echo load >"$exchange/$third.go" ;;
    release) release "$first" "$second" "$third" ;;
    end) end "$first" ;;
  esac
done
