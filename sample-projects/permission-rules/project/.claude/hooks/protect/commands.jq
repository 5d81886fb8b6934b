# Finds each command that a line would run. For `cd api && sudo /usr/bin/git push "-f" >log`:
#
#   {layers: [["cd", "api"]]}
#   {layers: [["sudo", "/usr/bin/git", "push", "-f"], ["git", "push", "-f"]], writes: ["log"]}
#
# A command also has its `words` as written, `reads`, `input` and `piped`. {subshell: "("} and {subshell: ")"} enclose others.

def in_brackets: "\\((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))*+\\)";
def in_quotes: "(?>\\$\(in_brackets)|[^\"\\\\$]++|\\$|\\\\.)*";
def piece: "\\$?'[^']*'|\"\(in_quotes)\"|\\\\.|\\$\(in_brackets)|`[^`]*`|\\$|[^\\s;&|()`<>'\"\\\\$]+";
def redirection: "\\d*&?[<>]+[&|]?[ \t]*";
def shell: "(?:ba|z|da|k)?sh";

def among($words): . as $word | " \($words // "") " | contains(" \($word) ");
def program:
  split("\\") | join("/") | split("/") | last // "" | ascii_downcase | rtrimstr(".exe") | rtrimstr(".cmd")
  | capture("\\A(?<name>python|pip)[\\d.]+\\z").name // .;

def unquoted:
  if contains("'") or contains("\"") or contains("\\") then
    [match(piece; "gp").string
      | if test("\\A\\$?['\"]") then ltrimstr("$")[1:-1] | split("\\\"") | join("\"") else ltrimstr("\\") end]
    | join("")
  else . end;

# The code in $(...) and `...`, which runs inside double quotes too.
def substituted: scan("(?<!\\\\)(?:\\$(\\((?:[^()]++|\\g<1>)*+\\))|`([^`]*)`)") | .[0] // .[1];

# A here-document is only text, unless a shell reads it. An interpreter gets it as its input.
def without_documents:
  gsub("(?<![^\n])(?<head>[^\n]*(?<!<))<<-?[ \t]*(?<quote>['\"\\\\]?)(?<mark>[\\w-]+)['\"]?(?<tail>[^\n]*\n)(?<text>(?:[^\n]*\n)*?)\t*\\k<mark>(?![^\n])";
    .head + if .head | test("\\b(python[\\d.]*|node|ruby|perl)( -)? *\\z") then "<<<" + (.text | @sh) else "" end
    + .tail + if .head + .tail | test("(?<![\\w.-])\(shell)(\\s+-\\w+)*\\s*($|[;&|)])") then .text
      elif .quote == "" then [.text | substituted] | join("\n")
      else "" end);

# What follows a wrapper's own words. $valued has its options that take a value, after NAME if it takes a name, such as a host's.
def past_options($valued):
  if length == 0 then .
  elif .[0] | among($valued) then .[2:] | past_options($valued)
  elif .[0] | startswith("-") then .[1:] | past_options($valued)
  elif ($valued | startswith("NAME")) or (.[0] | test("^[\\d.]+[smhd]?$")) then .[1:] | past_options($valued | ltrimstr("NAME"))
  else . end;

# The command, and then each one that its wrappers start. A wrapper is a program, or a program and a later word.
def layers($wrappers):
  if length == 0 then empty
  elif .[0] | test("\\A(\\w+=|(if|then|elif|else|while|until|do|[!{}])$)") then .[1:] | layers($wrappers)
  elif .[0] == "function" then .[2:] | layers($wrappers)
  else [.[0] | program] + .[1:]
    | ., (first(range(length) as $last | $wrappers[if $last == 0 then .[0] else "\(.[0]) \(.[$last])" end] // empty | [$last, .]) as [$last, $valued]
      | select(.[:2] != ["command", "-v"]) | .[$last + 1:] | past_options($valued) | layers($wrappers))
  end;

def commands($wrappers):
  def nested: {subshell: "("}, commands($wrappers), {subshell: ")"};
  def targets($operator): [.files[]? | select(test("\\A\($operator)")) | ltrimstr(match(redirection).string) | unquoted];
  def code($input):
    if .[0] | among("eval watch ssh") then ($wrappers[.[0]] // "") as $valued | .[1:] | past_options($valued) | join(" ")
    elif .[0] | test("^(\(shell)|su|pwsh|powershell)$")
    then .[(map(test("\\A-(\\w*c\\w*|Command)$")) | index(true) // length) + 1:][0] // $input[]
    else empty end;
  [if contains("<<") then without_documents else . end | split("\\\n") | join("")
    | match("#[^\n]*|(?:\(redirection))?(?:\(piece))+|\\|\\||\\|&?\\s*|[;&()`\n]"; "gp").string]
  | reduce .[] as $token ([{words: []}];
      if $token == "(" or $token == ")" then . + [{subshell: $token}, {words: []}]
      elif $token | test("\\A(#|[;&`\n]\\z|\\|)") then . + [{words: [], piped: ($token | test("\\A\\|(?!\\|)"))}]
      elif $token | test("\\A\(redirection)") then .[-1].files += [$token]
      else .[-1].words += [$token] end)
  | .[] | select(.words != [] or .files)
  | if .subshell then . else
      (.words[], .files[]? | select(contains("$(") or contains("`"))
        | match(piece; "gp").string | select(test("\\A(\"|`|\\$\\()")) | substituted | nested),
      ((.words | map(unquoted)) as $words | [$words | layers($wrappers)] as $layers | targets("<<<") as $input
        | {$words, $layers, $input, piped, reads: targets("\\d*<(?![<&])"), writes: targets("\\d*&?>+(?!&[\\d-])")},
          ($layers[] | code($input) | nested))
    end;
