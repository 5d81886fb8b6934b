# Reads the list, and tells from a line's words alone which of its rows need a closer look.
include "commands";
include "arguments";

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

def mentions(names):
  def other_names: . as $name | known.aliases | keys[] as $alias | select(.[$alias] == $name) | $alias;
  [names | ., other_names | split(" ")[-1] | if test("[^\\w-]") then wildcards(".") else . end] as $names
  | split("\"") | join("") | split("'") | join("") | test("(?<![a-z])(\($names | join("|")))(?![a-z])"; "i");

# The checks of main.jq that could stop a command line. It may name one too many, but never one too few.
def checks_for($line):
  def programs(trait): known.programs | keys[] as $name | select(.[$name] | trait) | $name;
  # The program of a protected command, or the script that it starts. Quotes are left to the check itself.
  def own_programs:
    if test("['\"]") then "*" else split("|")[-1] | split(" ") - [""] | .[0], (.[1:3][] | select(program | test("\\.\\w"))) end
    | program | ., (known.aliases[.] | values | split(" ")[0]);
  . as $rows | $line
  | (select(any($rows[]; .command) and mentions($rows[] | select(.command).subjects[] | own_programs)) | "check_commands"),
    (select(any($rows[]; .branch) and mentions(programs(.branches or .commits))) | "check_branches"),
    (select(any($rows[]; .path) and (any($rows[]; .reading) or test(">(?!&\\d| */dev/null)")
      or mentions("delete", "dd", programs(.changes or .outputs or .code)))) | "check_paths(call_touches)");

# A list that cannot be read needs no check, but main.jq must still be run to say so.
def needed_checks:
  .tool_input.command as $line
  | if $line | type == "string" then try ([rows | checks_for($line)] | join(", ")) catch "empty" else "check_paths(tool_touches)" end;
