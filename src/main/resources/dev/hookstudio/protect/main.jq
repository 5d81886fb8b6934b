# Judges a PreToolUse event, and prints a record for each thing that may stop it. protect.sh tests their conditions.
include "commands";
include "arguments";
include "paths";
include "branches";
include "calls";
include "list";

def shell_calls:
  .cwd as $cwd | .tool_name as $tool | .tool_input.command | strings
  | if $tool == "PowerShell" then split("\\") | join("/") else . end | calls(known; $cwd);

def tool_touches:
  .cwd as $cwd | (.tool_name | among("Write Edit MultiEdit NotebookEdit")) as $changes | .tool_input
  | (.file_path // .notebook_path // .path | strings), "\(.path // ".")/\(.glob | strings | alternatives)"
  | {path: absolute($cwd), $changes};

def call_touches:
  def placed($cwd): . + {path: (.path | alternatives | select(. != "") | absolute($cwd))};
  .calls[] | . as $call
  | (.last | touches, code_touches($call.input; known.code) | placed($call.cwd)),
    ({path: .reads[]}, {path: .writes[], changes: true} | placed($call.shellCwd));

# Each check gets the event with its `calls` and the list's `rows`. It gives a `row` and the condition on which that stops it.

def check_paths(touches):
  . as $event | [touches] | ($event.rows[] | select(.path)) as $row | path_stops($row; $event.cwd) + {$row};

def check_branches: (.rows[] | select(.branch)) as $row | .calls[] | branch_stops($row) + {$row};

def check_commands:
  def stages:
    if contains("'") or contains("\"") then commands({}).layers[0] // empty
    else split("|")[] | split(" ") - [""] | select(. != []) | [.[0] | program] + .[1:] end;
  # `bash deploy.sh` is also `deploy.sh`, and `yarn prisma` is also `prisma`.
  def started:
    select(.[0] | among(known.starters)) | .[if .[1] // "" | test("\\A-[eux]+\\z") then 2 else 1 end:]
    | select(.[0] // "" | test("\\A[^-\\s]\\S*\\z")) | [.[0] | program] + .[1:];
  def runs($typed):
    .cwd as $cwd | first(($typed | started | select(.[0] | test("\\.\\w"))), $typed) as $words
    | any(.layers[], (.lines[] | started | parsed(known));
        (.name | split(" ")[0] | fits(known.aliases[$words[0]] // $words[0] | split(" ")[0]))
        and is_like($words | parsed(known); absolute($cwd) | rtrimstr("*") | absolute("/")));
  (.rows[] | select(.command)) as $row | ($row.subjects[] | [stages] | select(. != [])) as $stages | .calls[]
  | select(. as $call | runs($stages[-1]) and all($stages[:-1][]; . as $words | any($call.before[]; runs($words))))
  | {$row};

# Whether the call does nothing else than look at the list or mend it.
def is_repair:
  def names_list($cwd): any(.[] | absolute($cwd) | ascii_downcase; . == ($file | absolute(project) | ascii_downcase));
  .cwd as $cwd | [.calls[] | select(.before == [] and (.last.about.movesTo | not))] as $calls
  | if $calls == [] then [tool_touches.path] | names_list($cwd)
    else all($calls[]; .cwd as $cwd | [.last.words[].text] + .reads + .writes | names_list($cwd)) end;

def reason:
  if .message // "" | test("\\S") then .message
  else "\(if .branch then "The branch " else "" end)\(.subjects | join(", ")) is protected."
    + if .ask then "" else " Do not look for another way. Ask the user." end end;

def record: map(. // "" | split("\u001e") | join(" ") | split("\u001f") | join(" ")) | join("\u001f") + "\u001e";

def judge(calls; checks):
  . + {cwd: (.cwd // project | absolute(project))} | . + {calls: [calls], rows: (try rows catch tostring)}
  | if .rows | type == "string" then select(is_repair | not)
      | ["deny", "\($file) cannot be read: \(.rows[:300]). Every call is denied until it is mended; you may read and edit it."]
    else checks | ((.row | reason) + .note) as $reason
      | if .row.ask then ["ask", ($reason | tojson)] else ["deny", $reason] end + [.condition, .subject, .covered, .excepted]
    end
  | record;
