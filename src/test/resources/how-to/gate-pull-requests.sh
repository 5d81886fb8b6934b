no_force_push Bash
git add .
git commit -qm 'Add a guard'
session <<'END'
git status
git push --force
git push
END
