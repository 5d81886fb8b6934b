# Which files a call reads and changes, and whether a protection covers them.
include "commands";
include "arguments";

# One spelling for every system: C:\shop\.env is /c/shop/.env, as in Git Bash.
def absolute($cwd):
  def slashed: split("\\") | join("/") | ltrimstr("//?/")
    | if .[1:3] == ":/" then "/" + (.[:1] | ascii_downcase) + .[2:] else . end;
  if . == "~" or startswith("~/") or startswith("~\\") then (env.HOME // "/") + .[1:] else . end
  | slashed | if startswith("/") then . else "\($cwd | slashed)/\(.)" end
  | reduce (split("/")[] | select(. != "" and . != ".")) as $name ([]; if $name == ".." then .[:-1] else . + [$name] end)
  | "/" + join("/");

def project: env.CLAUDE_PROJECT_DIR // env.PWD | absolute("/");
def below($folder): startswith(($folder | rtrimstr("/")) + "/");

# The top of the repository or worktree that this folder is in, as far as protect.sh has seen it.
def checkout: . as $folder | first((env.CHECKOUT | select(. != "") | absolute("/")), project, . | select(. as $top | $folder + "/" | below($top)));

def alternatives:
  limit(64; recurse(select(contains("{")) | capture("\\A(?<head>[^{]*)\\{(?<list>[^{}]*,[^{}]*)\\}(?<tail>.*)")
    | .head + (.list | split(",")[]) + .tail));

# A touch is a path, and what happens to it: it `changes` or is read, as a whole `tree` or not, and `maybe` is no file.
# One that is `copied` happens only if the folder is there.
def touches:
  def when($trait): $trait == true or ($trait != null and has_option($trait));
  . as $call | .about as $about
  | def is_ref: $about.refs and ($call.ended | not) and (contains(".") | not);
    files as $files | (when($about.unless) and (when($about.evenWith) | not) | not) as $acts
  | ([values_of("--target-directory")][0] // $files[-1]) as $target
  | (select($about.reads != false) | (when($about.searches) and $acts) as $tree
      | $files[], values_of($about.inputs), (.words[] | select(.attached).text), (select($tree and $files == []) | ".")
      | {path: (., (select($about == {} or $about.complete or $about.inputs) | capture("[=@:](?<rest>.+)").rest)), $tree,
          maybe: (test("\\A([^./]*\\z|[^/~](?!:).*\\s)") or is_ref), only: [$call | values_of("--include")],
          but: [$call | values_of("--exclude --exclude-dir"), (select($about.hidden and (when($about.hidden) | not)) | ".*")]}),
    (select($about.changes == "all" and when($about.onlyWith // true) and $acts)
      | {path: $files[], changes: true, tree: when($about.recursive)} | .maybe = (.path | is_ref)),
    (select($about.changes == "moved") | {path: ($files - [$target])[], changes: true, tree: true}),
    (select($target and ($about.changes | among("last moved")))
      | {path: $target, changes: true},
        {path: "\($target)/\(($files - [$target])[] | split("/") | last)", changes: true, copied: true}),
    {path: values_of($about.outputs), changes: true},
    (select(.name == "dd") | {path: ($files[] | select(startswith("of="))[3:]), changes: true});

# What a program that is given as text opens. In the patterns of $known, @ is a quoted name or a variable that is set to one.
def code_touches($input; $known):
  def quoted: "(?:[\\w.]+\\()*\\[?[fr]?['\"]([^'\"\n]+)['\"]";
  def named($patterns):
    . as $code | scan($patterns[] | split("@") | join("(?:\(quoted)|\\b(\\w+))"))
    | .[0] // (.[1] as $name | $code | scan("\\b\($name)(?: *=| in) *\(quoted)")[0]);
  select(.about.code) | values_of(.about.code), $input[]
  | {path: named($known.reads)}, {path: named($known.changes), changes: true};

# As in .gitignore, a name without a slash counts at any depth, and a folder covers what is in it.
def is_bare: rtrimstr("/") | contains("/") or . == "." or . == "~" | not;

def path_pattern($roots; $everywhere):
  def glob: split("/") | map(if . == "**" then "(/.*)?" else "/" + wildcards("[^/]") end) | join("");
  # The top folder would leave an empty alternative, which macOS refuses.
  "(\($roots | map(rtrimstr("/") | if . == "" then "/?" else literal end) | join("|")))" as $root
  | if is_bare then (rtrimstr("/") | glob + "(/|$)") as $name
      # The folders above the project do not count, whatever they are called.
      | if $everywhere and ($roots[0] | test($name; "i") | not) then $name else "^\($root)(/.*)?\($name)" end
    else absolute($roots[0]) | if below($roots[0]) then "^\($root)(/\\.claude/worktrees/[^/]+)?" + (ltrimstr($roots[0])[1:] | glob)
      else "^" + (.[1:] | glob) end + "(/|$)" end;

# The conditions on which one of the touches is stopped by a protection.
def path_stops($row; $cwd):
  [project, ($cwd | select(. + "/" | below(project) | not) | checkout)] as $roots
  # /db may be meant from the top of the disk or, as in .gitignore, from the project.
  | def globs: [.[] | split("\\") | join("/") | alternatives | ., "." + select(startswith("/"))];
    def pattern: map(path_pattern($roots; $row.reading)) | join("|");
    def may_hold($glob):
      ($glob | rtrimstr("/") | split("/") | last) as $name
      | all(.but[]?; . as $left | $name | fits($left) | not)
        and (.only // [] | . == [] or ($glob | endswith("/")) or any(.[]; . as $only | ($name | fits($only)) or fits($name)));
    map(select(.changes or $row.reading)) | select(. != [])
  | ($row.subjects | globs) as $globs
  | {covered: ($globs | pattern), excepted: ($row.except // [] | globs | if . == [] then "^$" else pattern end)} as $patterns
  | .[] | . as $touch
  | $patterns + {condition: (if .copied then "copied" elif .maybe then "found" else "named" end), subject: .path},
    (select(.tree and (.path | endswith("/node_modules") | not)) | $globs[] | . as $glob | select($touch | may_hold($glob))
      | if is_bare then ($roots[] | if below($touch.path) then . else select(. as $root | $touch.path + "/" | below($root)) | $touch.path end)
            + ("/", "/*/") + rtrimstr("/")
        else absolute($roots[0]) | select(below($touch.path)) end
      | $patterns + {condition: "found", subject: ., note: " (It lies in a folder that the command takes whole. Leave it out.)"});
