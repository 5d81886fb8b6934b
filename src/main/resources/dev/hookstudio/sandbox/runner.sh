# Process 1 of a sandbox. It ends with its stdin, and the kernel then kills all that is left.
# A slot runs one handler at a time, so a run costs one fork and one exec.
exchange=$1
ulimit -c 0 -d "$2" -f "$3"
ulimit -u "$4" 2>/dev/null

slot() {
  set -m # each handler gets a process group of its own
  while read -r _; do
    (. "$exchange/$1.sh") <"$exchange/$1.in" >"$exchange/$1.out" 2>"$exchange/$1.err" &
    echo "$1 $!"
    wait $!
    echo "$1 $?"
  done <"$exchange/$1.go"
}

echo ready
exec 2>/dev/null
set -m # or handlers would ignore SIGINT
while read -r verb number; do
  case $verb in
    open) slot "$number" & ;;
    kill) kill -9 -- "-$number" ;;
  esac
done
