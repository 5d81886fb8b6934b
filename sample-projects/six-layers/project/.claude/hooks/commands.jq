# Reads a Bash event and prints each command that its line would run, one a line, so that a guard knows one spelling:
#
#   cd api && sudo /usr/bin/git push "-f" | tee a >b     cd api
#                                                        git push -f
#                                                        | tee a
#                                                        > b
#
# Quoted text stays one word, with \u001f for its spaces. Variables, aliases and other scripts are not followed.

def in_quotes: "(?>\\$\\((?:[^()]|\\([^()]*\\))*\\)|[^\"\\\\]|\\\\.)*";
def piece: "'[^']*'|\"\(in_quotes)\"|\\\\.|[^\\s;&|()`<>'\"\\\\]+";
def redirection: "\\d*&?[<>]+[&|]?[ \t]*";
def shell: "(?:ba|z|da|k)?sh";
def wrapper: "sudo|doas|env|command|builtin|exec|nohup|nice|ionice|setsid|stdbuf|time|timeout|xargs";

def unquoted:
  [match(piece; "gp").string | if test("\\A['\"]") then .[1:-1] | split("\\\"") | join("\"") else ltrimstr("\\") end]
  | join("");

# The code in $(...) and `...`, which runs inside double quotes too.
def substituted: scan("(?<!\\\\)(?:\\$(\\((?:[^()]|\\g<1>)*\\))|`([^`]*)`)") | .[0] // .[1];

# A here-document is only text, unless a shell reads it.
def without_documents:
  gsub("(?<![^\n])(?<head>[^\n]*(?<!<))<<-?[ \t]*(?<quote>['\"\\\\]?)(?<mark>[\\w-]+)['\"]?(?<tail>[^\n]*\n)(?<text>(?:[^\n]*\n)*?)\t*\\k<mark>(?![^\n])";
    .head + .tail + if .head + .tail | test("(?<![\\w.-])\(shell)(\\s+-\\w+)*\\s*($|[;&|)])") then .text
      elif .quote == "" then [.text | substituted] | join("\n")
      else "" end);

def unwrapped:
  def past_options:
    if length == 0 then .
    elif .[0] | test("^(-[ugCI]|--user|--group|--unset|--chdir)$") then .[2:] | past_options
    elif .[0] | test("^(-|[\\d.]+[smhd]?$|[A-Z]+$)") then .[1:] | past_options
    else . end;
  if length == 0 then empty
  elif .[0] == "function" then .[2:] | unwrapped
  elif .[0] | test("\\A(\\w+=|(if|then|elif|else|while|until|do|[!{}])$)") then .[1:] | unwrapped
  elif (.[0] | test("\\A(.*/)?(\(wrapper))$")) and .[:2] != ["command", "-v"] then .[1:] | past_options | unwrapped
  else .[0] |= (split("/") | last // "") end;

def commands:
  def line: map(explode | map(if . <= 32 then 31 else . end) | implode) | join(" ");
  def inner:
    if .[0] == "eval" then .[1:] | join(" ")
    elif .[0] | test("^\(shell)$") then .[(map(test("\\A-\\w*c\\w*$")) | index(true) // length) + 1:] | .[0] // empty
    else empty end;
  [without_documents | split("\\\n") | join("")
    | match("#[^\n]*|(?:\(redirection))?(?:\(piece))+|\\|\\||\\|&?\\s*|[;&()`\n]"; "gp").string]
  | reduce .[] as $token ([{words: []}];
      if $token | test("\\A(#|[;&()`\n]\\z|\\|)") then . + [{words: [], piped: ($token | test("\\A\\|(?!\\|)"))}]
      elif $token | test("\\A\(redirection)") then .[-1].files += [$token]
      else .[-1].words += [$token] end)
  | .[]
  | ((if .piped then "| " else "" end) as $pipe | .words | map(unquoted) | unwrapped | $pipe + line, (inner | commands)),
    (.files[]? | select(test("\\A<<<") | not) | "> " + ([ltrimstr(match(redirection).string) | unquoted] | line)),
    (.words[], .files[]? | match(piece; "gp").string | select(startswith("\"")) | substituted | commands);

.tool_input.command // "" | commands
