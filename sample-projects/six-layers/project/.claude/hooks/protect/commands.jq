# Finds each command that a line would run. For `cd api && sudo /usr/bin/git push "-f" >log`:
#
#   {layers: [["cd", "api"]]}
#   {layers: [["sudo", "/usr/bin/git", "push", "-f"], ["git", "push", "-f"]], writes: ["log"]}
#
# A command also has its `words` as written, `reads` and `piped`. {subshell: "("} and {subshell: ")"} enclose others.

def in_brackets: "\\((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))*+\\)";
def in_quotes: "(?>\\$\(in_brackets)|[^\"\\\\$]++|\\$|\\\\.)*";
def piece: "\\$?'[^']*'|\"\(in_quotes)\"|\\\\.|\\$\(in_brackets)|`[^`]*`|\\$|[^\\s;&|()`<>'\"\\\\$]+";
def redirection: "\\d*&?[<>]+[&|]?[ \t]*";
def shell: "(?:ba|z|da|k)?sh";

def among($words): . as $word | " \($words // "") " | contains(" \($word) ");
def program: split("\\") | join("/") | split("/") | last // "" | ascii_downcase | rtrimstr(".exe") | rtrimstr(".cmd");

def unquoted:
  if contains("'") or contains("\"") or contains("\\") then
    [match(piece; "gp").string
      | if test("\\A\\$?['\"]") then ltrimstr("$")[1:-1] | split("\\\"") | join("\"") else ltrimstr("\\") end]
    | join("")
  else . end;

# The code in $(...) and `...`, which runs inside double quotes too.
def substituted: scan("(?<!\\\\)(?:\\$(\\((?:[^()]++|\\g<1>)*+\\))|`([^`]*)`)") | .[0] // .[1];

# A here-document is only text, unless a shell reads it.
def without_documents:
  gsub("(?<![^\n])(?<head>[^\n]*(?<!<))<<-?[ \t]*(?<quote>['\"\\\\]?)(?<mark>[\\w-]+)['\"]?(?<tail>[^\n]*\n)(?<text>(?:[^\n]*\n)*?)\t*\\k<mark>(?![^\n])";
    .head + .tail + if .head + .tail | test("(?<![\\w.-])\(shell)(\\s+-\\w+)*\\s*($|[;&|)])") then .text
      elif .quote == "" then [.text | substituted] | join("\n")
      else "" end);

# The command, and then each one that its wrappers start. $wrappers gives their options that take a value.
def layers($wrappers):
  def past_options($valued):
    if length == 0 then .
    elif .[0] | among($valued) then .[2:] | past_options($valued)
    elif .[0] | test("^(-|[\\d.]+[smhd]?$)") then .[1:] | past_options($valued)
    else . end;
  if length == 0 then empty
  elif .[0] | test("\\A(\\w+=|(if|then|elif|else|while|until|do|[!{}])$)") then .[1:] | layers($wrappers)
  else .[0] |= program
    | ., (first((2, 1) as $own | $wrappers[.[:$own] | join(" ")] // empty | [$own, .]) as [$own, $valued]
      | select(.[:2] != ["command", "-v"]) | .[$own:] | past_options($valued) | layers($wrappers))
  end;

def commands($wrappers):
  def nested: {subshell: "("}, commands($wrappers), {subshell: ")"};
  def targets($operator): [.files[]? | select(test("\\A\($operator)")) | ltrimstr(match(redirection).string) | unquoted];
  def code($input):
    if .[0] | among("eval watch") then .[1:] | join(" ")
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
      ((.words | map(unquoted)) as $words | [$words | layers($wrappers)] as $layers
        | {$words, $layers, piped, reads: targets("\\d*<(?![<&])"), writes: targets("\\d*&?>+(?!&[\\d-])")},
          (targets("<<<") as $input | $layers[] | code($input) | nested))
    end;
