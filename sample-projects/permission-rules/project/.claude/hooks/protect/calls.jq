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

# Adds the `layers` of a command's `lines` of words, the `last` of them, its `cwd` after git -C, and the files that it has `listed`.
def described($known):
  (.lines | map(parsed($known))) as $layers | ($layers[-1] // {name: "", words: [], options: [], about: {}}) as $last
  | . + {$layers, $last,
      cwd: (reduce ($last | select(.name | startswith("git")) | values_of("-C")) as $folder (.shellCwd; . as $from | $folder | absolute($from))),
      listed: (if $last.name == "find" then .lines[-1] | found_files else [$last | select(.about.lists) | files[]] - ["."] end)};

# Notes the folder or the branch that a call goes to. Each folder has a list of its branches, the latest first.
def moved_by($call):
  if $call.last.about.movesTo then
    ($call.last | operands[0] // .about.movesTo) as $to | .cwd as $from
    | .cwd = (if $to == "-" then .variables.OLDPWD // $from else $to | absolute($from) end) | .variables.OLDPWD = $from
  else .branches[$call.cwd] as $earlier
    | .branches[$call.cwd] = [first($call.last | switched_to) | if . == "-" then $earlier[1] else . end] + $earlier
  end;

# Each command as described above, with its `branch` and the commands `before` it in a pipe.
def calls($known; $cwd):
  def follow($command):
    (.variables + {PWD: .cwd, pwd: .cwd}) as $variables | .branches as $branches
    | (if $command.piped then .pipeline // [] else [] end) as $before | ($before[0].listed // []) as $listed
    | ($command | {reads, writes, layers} | walk(if type == "string" then filled($variables) else . end)) as $filled
    | [$filled + {$before, input: $command.input, shellCwd: .cwd, lines: ($filled.layers | with_files($listed; $known.wrappers))}
        | described($known) | . + {branch: $branches[.cwd][0]}] as $calls
    | . + {$calls, pipeline: ($before + $calls[:1]),
        variables: (.variables + ([$command.words | assignments($listed) | map_values(filled($variables))] | add))}
    | moved_by($calls[0]);
  {HOME: env.HOME, CLAUDE_PROJECT_DIR: project, "git rev-parse --show-toplevel": ($cwd | checkout),
    TMPDIR: "/tmp", mktemp: "/tmp/tmp.new", "mktemp -d": "/tmp/tmp.new"} as $variables
  | foreach commands($known.wrappers) as $command ({$cwd, $variables};
      if $command.subshell == "(" then . + {outer: ., calls: []}
      elif $command.subshell then (.outer // .) + {calls: []}
      else follow($command) end;
      .calls[]);
