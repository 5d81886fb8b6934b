# Which branches a git command rewrites, deletes or adds to.
include "commands";
include "arguments";
include "paths";

# Each as {branch, rewrites}. HEAD is the branch that is checked out, and * is every branch.
def branch_changes:
  def rewritten: {branch: (alternatives | destination), rewrites: true};
  operands as $names
  | if has_option("--dry-run") or (.about.branches or .about.commits | not) then empty
    elif .name == "git push" then
      has_option("--force --force-with-lease --delete --mirror") as $forced
      | if has_option("--all --mirror") then {branch: "*", rewrites: $forced}
        elif $names[1:] == [] then select(has_option("--tags") | not) | {branch: "HEAD", rewrites: $forced}
        else
          # A + or : stands for --force or --delete, but on its own refspec alone.
          ([.options[] | select(among("--force --force-with-lease --delete"))] | length
            > ([$names[] | select(test("\\A[+:]"))] | length)) as $all
          | has_option("--prune") as $prunes | has_option("--delete") as $deletes
          # A name that the shell computes is most likely that of the current branch, unless it is to be deleted.
          | $names[1:][] | alternatives
          | {branch: (destination | if . == "@" or (test("[$`]") and ($deletes | not)) then "HEAD" else . end),
              rewrites: ($all or test("\\A[+:]") or ($prunes and contains("*")))}
        end
    elif .name == "git branch" then
      if has_option("--remotes") then empty
      elif has_option("--delete") then $names[]
      elif has_option("--move") then ($names[-2] // "HEAD"), (select(has_option("--force")) | $names[-1] // empty)
      elif has_option("--force") then $names[if has_option("--copy") then -1 else 0 end] // empty
      else empty end | rewritten
    elif .name == "git checkout" or .name == "git switch" then values_of("-B --force-create") | rewritten
    elif .name == "git update-ref" then $names[0] // empty | rewritten
    elif .name == "git fetch" then
      has_option("--force") as $forced | $names[1:][] | select(contains(":") and ($forced or startswith("+"))) | rewritten
    elif .about.commits and (has_option("--abort --quit --ff-only") | not) then {branch: "HEAD"}
    else empty end;

# The branch that is checked out after this command, if it says so. - is the one before.
def switched_to:
  select(.about.switches) | .about.changes as $takes_files
  | values_of("-b -B --create --force-create --orphan")
    // (select(.ended | not) | operands | select(length == 1)[0] | select($takes_files and test("\\A\\.|\\.[a-z]+\\z|/\\z") | not));

# The conditions on which a call is stopped by a protection.
def branch_stops($row):
  . as $call | .last | branch_changes | select(.rewrites or $row.direct)
  | if .branch == "HEAD" then $call.branch // "HEAD" else .branch end
  | . as $branch
  | if . == "HEAD" then {condition: "branch", subject: $call.cwd, covered: "^(\($row.subjects | map(wildcards(".")) | join("|")))$"}
    else select(any($row.subjects[]; . as $name | ($branch | fits($name)) or fits($branch))) | {} end;
