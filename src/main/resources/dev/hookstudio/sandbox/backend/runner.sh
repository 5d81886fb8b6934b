# Process 1 of a sandbox. It ends when its stdin closes, and the kernel then kills everything else.
# It serves slots, each of which runs one handler at a time.
exchange=$1
ulimit -c 0 -d "$2" -f "$3"
ulimit -u "$4" 2>/dev/null

# Reports its process id. Then, for each line on its "go" pipe, it runs its script and reports the exit code.
# It is a subshell, since a top-level bash exits when its child dies of SIGINT.
slot() (
  set -m # each handler gets a process group of its own
  echo "$1 $BASHPID"
  while read -r; do
    . "$exchange/$1.sh" "$exchange/$1"
    echo "$1 $?"
  done <"$exchange/$1.go"
)

# Each slot has its own strace, so its lines belong to one handler at a time.
# "verbose" leaves out execve, and -s0 hides data, so no argument, variable or content is printed.
watched_slot() {
  strace -f -qq -y -s0 --seccomp-bpf -e signal=none -o "$exchange/$1.trace" \
    -e 'trace=%file,exit_group,fchdir,getdents64,clone,?clone3,?fork,?vfork,connect,sendto,sendmsg,bind,getsockname,ptrace' \
    -e 'verbose=connect,sendto,sendmsg,bind,getsockname,?clone3,?openat2' \
    bash --norc -c "exchange=\$1; $(declare -f slot); slot \$2" hook-studio "$exchange" "$1"
}

# Reports the end of a slot, which would otherwise look like a timeout. The trap survives a handler's "pkill bash".
supervise() {
  trap : TERM
  "$@"
  echo "$2 -1"
}

# Kills a slot and its handler's process group. It uses only builtins: a handler may have reached the process limit.
end() {
  kill -STOP "$1"
  for process in /proc/[0-9]*; do
    process=${process##*/} status=
    read -rd '' status <"/proc/$process/status"
    [[ $status == *$'\nPPid:\t'"$1"$'\n'* ]] && kill -9 -- "$process" "-$process"
  done
  kill -9 "$1"
}

echo ready
exec 2>/dev/null
set -m # or handlers would ignore SIGINT
while read -r verb number; do
  case $verb in
    open) supervise slot "$number" & ;;
    watch) supervise watched_slot "$number" & ;;
    end) end "$number" ;;
  esac
done
