# Kills handlers' process groups: one on request, and all when its stdin ends, as it does even if the studio is killed.
groups=
while read -r verb group; do
  case $verb in
    keep) groups="$groups $group" ;;
    kill) kill -s KILL -- "-$group" ;;
  esac
  # A number that is free again may go to a stranger. A handler that has only just started leads no group yet.
  alive=
  for group in $groups; do
    if kill -s 0 -- "-$group" || kill -s 0 "$group"; then alive="$alive $group"; fi
  done
  groups=$alive
done
for group in $groups; do kill -s KILL -- "-$group"; done
