# Reads a PreToolUse event, and prints a record for each thing that may stop it. protect.sh tests their conditions.
include "commands";
include "arguments";
include "paths";
include "branches";

def known: $programs[0];

def rows:
  def is_text: type == "string" and test("\\S");
  def is_sound:
    type == "object" and keys - ["command", "path", "branch", "message", "ask", "reading", "except", "direct"] == []
    and ([.command, .path, .branch | values] | length == 1 and (flatten | . != [] and all(is_text)))
    and (.message // "" | type == "string") and (.except // [] | type == "array" and all(is_text))
    and all(.ask, .reading, .direct | values; type == "boolean");
  $list | ltrimstr("\ufeff") | if is_text then fromjson else error("it is missing or empty") end
  | if type != "object" or .version != 1 then error("its \"version\" must be 1") else .protections // [] end
  | if type != "array" then error("\"protections\" must be a list") else . end
  | (map(is_sound) | index(false)) as $bad
  | if $bad then error("protection \($bad + 1) needs one command, path or branch, and only known fields of the right type")
    else map(.subjects = ([.command // .path // .branch] | flatten)) end;

# The commands of a line, each with the folder and the branch that those before it have left.
def calls($cwd):
  def filled($variables):
    if contains("$") then gsub("(?<all>\\$(env:)?\\{?(?<name>\\w+)\\}?)"; $variables[.name] // .all) else . end;
  def assignments:
    if .[0] == "for" and .[2] == "in" then {(.[1]): "{\(.[3:] | join(",")),}"}
    else .[] | select(contains("=")) | capture("\\A(?<name>\\w+)=(?<text>.*)") | {(.name): .text} end;
  # What find and xargs start gets the files that they were given.
  def with_found_files($before):
    if .[-1][0] == "find" then .[-1] as $find
      | ($find[1:] | .[:map(startswith("-")) | index(true)]) as $folders
      | ($folders + [$folders[] + "/" + $find[($find | indices("-name")[]) + 1]]) as $files
      | . + [(select($find | index("-delete")) | ["unlink"] + $files),
          ($find | .[(index("-exec") // index("-execdir") // length) + 1:] | layers(known.wrappers) + $files)]
    elif any(.[][0]; . == "xargs") then .[-1] += [$before[0].layers[-1] // empty | operands[] | select(. != ".")]
    else . end;
  foreach commands(known.wrappers) as $command ({$cwd, variables: {HOME: env.HOME, CLAUDE_PROJECT_DIR: project}};
    if $command.subshell == "(" then .outer = . | .call = null
    elif $command.subshell then .outer // . | .call = null
    else (.variables + {PWD: .cwd}) as $variables | .cwd as $here
      | (if $command.piped then .pipeline // [] else [] end) as $before
      | ($command | (.layers[][], .reads[], .writes[]) |= filled($variables)
        | .layers |= (with_found_files($before) | map(parsed(known)))) as $call
      | ($call.layers[-1] // {name: "", words: []}) as $last
      | (reduce ($last | select(.name | startswith("git")) | values_of("-C")) as $folder ($here; . as $from | $folder | absolute($from))) as $there
      | .call = $call + {$before, cwd: $there, shellCwd: $here, branch: .branches[$there]}
      | .pipeline = $before + [$call]
      | .variables += ([$command.words | assignments | map_values(filled($variables))] | add)
      | if $last.about.movesTo then .cwd = ($last | operands[0] // "~" | if . == "-" then $cwd else absolute($here) end)
        else .branches[$there] = ([$last | switched_to][0] // .branches[$there]) end
    end;
    .call // empty);

def command_stops($row):
  def stages:
    if contains("'") or contains("\"") then commands({}).layers[0] // empty
    else split("|")[] | split(" ") - [""] | select(. != []) | .[0] |= program end;
  def runs($words; $cwd):
    any(.layers[]; (.name | split(" ")[0] | fits(known.aliases[$words[0]] // $words[0] | split(" ")[0]))
      and is_like($words | parsed(known); absolute($cwd) | rtrimstr("*") | absolute("/")));
  . as $call | $row.subjects[] | [stages] | select(. != []) as $stages
  | select(($call | runs($stages[-1]; .cwd)) and all($stages[:-1][]; . as $words | any($call.before[]; runs($words; $call.cwd))))
  | {};

def call_touches:
  def placed($cwd): . + {path: (.path | alternatives | select(. != "") | absolute($cwd))};
  . as $call
  | (.layers[-1] // empty | touches | placed($call.cwd)),
    ({path: .reads[]}, {path: .writes[], changes: true} | placed($call.shellCwd));

def tool_touches($cwd):
  (.tool_name | among("Write Edit MultiEdit NotebookEdit")) as $changes | .tool_input
  | (.file_path // .notebook_path // .path | strings), "\(.path // ".")/\(.glob | strings | alternatives)"
  | {path: absolute($cwd), $changes};

def reason:
  if .message // "" | test("\\S") then .message
  else "\(if .branch then "The branch " else "" end)\(.subjects | join(", ")) is protected."
    + if .ask then "" else " Do not look for another way. Ask the user." end end;

def record: map(. // "" | split("\u001e") | join(" ") | split("\u001f") | join(" ")) | join("\u001f") + "\u001e";

(.cwd // project | absolute(project)) as $cwd
| [.tool_name as $tool | .tool_input.command | strings
    | if $tool == "PowerShell" then split("\\") | join("/") else . end | calls($cwd)] as $calls
| [($calls[] | call_touches), tool_touches($cwd)] as $touches
| (try rows catch tostring) as $rows
| if $rows | type == "string" then
    # The list cannot be read, so everything stops but a call that does nothing else than look at it or mend it.
    ($file | absolute(project) | ascii_downcase) as $own
    | def names_list: any(.[]; .path | ascii_downcase == $own);
      select(($touches | names_list) and all($calls[]; .piped or .layers[-1].about.movesTo or ([call_touches] | names_list)) | not)
    | ["deny", "\($file) cannot be read: \($rows[:300]). Every call is denied until it is mended; you may read and edit it."] | record
  else $rows[] as $row
    | if $row.path then $touches | path_stops($row; $cwd)
      else $calls[] | if $row.branch then branch_stops($row) else command_stops($row) end end
    | (($row | reason) + .note) as $reason
    | if $row.ask then ["ask", ($reason | tojson)] else ["deny", $reason] end + [.condition, .subject, .covered, .excepted]
    | record
  end
