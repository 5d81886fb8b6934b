# Follows a line from command to command: its variables, its folder, its branch, and the files that a pipe hands on.
include "commands";
include "arguments";
include "paths";
include "branches";

def filled($variables):
  if contains("$")
  then gsub("(?<all>\\$(?:(?:env:)?\\{?(?<name>\\w+)\\}?|\\((?<code>[^()]*)\\)))"; $variables[.name // .code] // .all)
  else . end;

# Globs for what a find command finds. Where it leaves no folder out, they reach two levels further down.
def found_files:
  . as $find | (.[1:] | .[:map(test("\\A[-!(]")) | index(true)]) as $folders
  | [indices("-name", "-iname")[] | select(($find[. - 1] | among("-not !") | not) and $find[. + 2:. + 4] != ["-prune", "-o"]) | $find[. + 1]] as $names
  | if $names == [] then $folders
    else [$folders[] + ("/", (select(index("-path") // index("-prune") | not) | "/*/", "/*/*/")) + $names[]] end;

# What find and xargs start gets the files that they were given.
def with_files($listed; $wrappers):
  if .[-1][0] == "find" then .[-1] as $find | ($find | found_files) as $files
    | ., ($find | (select(index("-delete")) | ["unlink"]), (.[indices("-exec", "-execdir")[] + 1:] | .[:index(";")])
      | [. + $files | layers($wrappers)])
  elif any(.[][0]; . == "xargs") then .[-1] += $listed
  else . end;

# A variable with several values holds them as {a,b,}.
def assignments($listed):
  if .[0] == "for" and .[2] == "in" then {(.[1]): "{\(.[3:] | join(",")),}"}
  elif .[0] == "while" and $listed != [] then {(.[-1]): "{\($listed | join(",")),}"}
  else .[] | select(contains("=")) | capture("\\A(?<name>\\w+)=(?<text>.*)") | {(.name): .text} end;

# Each command with its `layers` parsed, and with `cwd`, `branch`, and the commands `before` it in a pipe.
def calls($known; $cwd):
  def follow($command):
    .cwd as $here | (.variables + {PWD: $here, pwd: $here}) as $variables
    | (if $command.piped then .pipeline // [] else [] end) as $before | ($before[0].listed // []) as $listed
    | [$command | {reads, writes, layers} | walk(if type == "string" then filled($variables) else . end)
        | . + {lines: (.layers | with_files($listed; $known.wrappers))}
        | (.lines | map(parsed($known))) as $layers | ($layers[-1] // {name: "", words: [], options: [], about: {}}) as $last
        | (reduce ($last | select(.name | startswith("git")) | values_of("-C")) as $folder ($here; . as $from | $folder | absolute($from))) as $there
        | . + {$layers, $last, $before, input: $command.input, cwd: $there, shellCwd: $here,
            listed: (if $last.name == "find" then .lines[-1] | found_files else [$last | select(.about.lists) | files[]] - ["."] end)}] as $calls
    | $calls[0].last as $last | $calls[0].cwd as $there | (.branches[$there] // []) as $branches
    | . + {calls: [$calls[] + {branch: $branches[0]}], pipeline: ($before + $calls[:1]),
        variables: (.variables + ([$command.words | assignments($listed) | map_values(filled($variables))] | add))}
    | if $last.about.movesTo then
        .cwd = ($last | operands[0] // .about.movesTo | if . == "-" then $variables.OLDPWD // $cwd else absolute($here) end)
        | .variables.OLDPWD = $here
      else .branches[$there] = [limit(1; $last | switched_to) | if . == "-" then $branches[1] else . end] + $branches end;
  {HOME: env.HOME, CLAUDE_PROJECT_DIR: project, "git rev-parse --show-toplevel": ($cwd | checkout),
    TMPDIR: "/tmp", mktemp: "/tmp/tmp.new", "mktemp -d": "/tmp/tmp.new"} as $variables
  | foreach commands($known.wrappers) as $command ({$cwd, $variables};
      if $command.subshell == "(" then . + {outer: ., calls: []}
      elif $command.subshell then (.outer // .) + {calls: []}
      else follow($command) end;
      .calls[]);
