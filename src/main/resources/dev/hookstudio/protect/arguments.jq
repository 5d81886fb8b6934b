# Gives all spellings of a command one form, with the knowledge in programs.json. For `git -C app push -fu origin`:
#
#   {name: "git push", options: ["-C", "--force", "--set-upstream"], words: [{text: "app", of: "-C"}, {text: "origin"}]}
#
# `of` marks an option's value, `attached` one whose option is not known, and `loose` a word that may be a value.
# `about` is the program's entry in programs.json, with that of its subcommand. An entry may have:
#
#   means      other names of options             valued     options that take a value
#   complete   no other option takes a value      oneDash    -abc is one option, and not three
#   anyOrder   its arguments are a list           prefixes   the option that a word's first sign stands for
#   refspecs   its arguments are refspecs         refs       its arguments may be branches
#   commits    adds to the current branch         movesTo    changes the folder, to this one if none is named
#   reads      false if it opens no file          textFirst  its first argument is a pattern or a script
#   changes    all, last or moved                 onlyWith, unless, evenWith   options on which that depends
#   lists      prints the names of its files      switches   checks a branch out
#   branches   can rewrite or delete a branch
#   inputs, outputs, code          options whose value is a file that is read, one that is written, or a program
#   searches, recursive, hidden    true, or the options with which it reads whole folders, changes them, or reads dotfiles
include "commands";

def parsed($known):
  def enter($name): .name = ($known.aliases[$name] // $name) | .about += $known.programs[.name];
  def takes_value($option): .about.valued as $valued | $option | among($valued);
  def option($written):
    (.about.means[$written] // $written | split(" ")) as $meant
    | .options += $meant
    | .next = if takes_value($meant[0]) then {of: $meant[0]} elif .about.complete then null else {loose: true} end;
  def value($text): .words += [{$text} + (if .next.of then .next else {of: (.options[-1] // "-"), attached: true} end)] | .next = null;
  def letters($rest):
    if $rest == "" then .
    elif .next.of or ($rest | test("\\A\\w") | not) then value($rest | ltrimstr("="))
    else option("-" + $rest[:1]) | letters($rest[1:]) end;
  def operand($text):
    "\(.name) \($text)" as $name
    | if all(.words[]; .of or .loose) and ($known.aliases[$name] or $known.programs[$name]) then enter($name)
      else .words += [{$text} + .next] | .options += [.about.prefixes[$text[:1]] // empty] end
    | .next = null;
  .[0] as $program
  | reduce .[1:][] as $word ({options: [], words: [], about: {}} | enter($program);
      if .next.of then value($word)
      elif .ended or $word == "-" or ($word | startswith("-") | not) then operand($word)
      elif $word == "--" then .ended = true | .next = null
      elif .about.oneDash or ($word | test("\\A-\\w*-")) then
        (if .about.oneDash then "-" + ($word | ltrimstr("-") | ltrimstr("-")) else $word end | split("=")) as $parts
        | option($parts[0]) | if $parts[1] then value($parts[1:] | join("=")) else . end
      else letters($word[1:]) end);

def operands: [.words[] | select((.of | not) and .text != "").text];
def files: operands[if .about.textFirst and all(.options[]; among("-e -f") | not) then 1 else 0 end:];
def values_of($options): .words[] | select(.of and (.of | among($options))).text;
def has_option($options): any(.options[]; among($options));

# Regular expressions that both jq and bash read. In a glob, only * and ? are special.
def literal: [explode[] | [.] | implode | if inside(".[()+{|^$\\*?") then "\\" + . else . end] | join("");
def wildcards($one): split("*") | map(split("?") | map(literal) | join($one)) | join($one + "*");
def fits($glob):
  . == $glob or (($glob | contains("*") or contains("?")) and test("\\A\($glob | wildcards("."))\\z"));

# The branch that a refspec writes to.
def destination: ltrimstr("+") | split(":") | last // "" | ltrimstr("refs/") | ltrimstr("heads/");

# Whether this command has all the options and words of the wanted one. `path` gives a file one spelling.
def is_like($wanted; path):
  def sequence: (.name | split(" ")[1:] | map({text: .})) + .words;
  def begins_with($texts):
    $texts == [] or (length > 0 and (
      ((.[0].of | not) and (.[0].text | fits($texts[0])) and (.[1:] | begins_with($texts[1:])))
      or ((.[0].of or .[0].loose) and (.[1:] | begins_with($texts)))));
  .about as $about
  | def plain: if $about.refspecs then destination elif $about.changes then path else . end;
    def is_argument: .of or .loose or $about.anyOrder or $about.changes or (.text | test("[/=]"));
    (.name | split(" ")[0] | fits($wanted.name | split(" ")[0]))
    and $wanted.options - .options == []
    and ([sequence[].text | plain] as $texts
      | all($wanted.words[] | select(is_argument).text | plain; . as $glob | any($texts[]; fits($glob))))
    and (sequence | begins_with([$wanted | .words |= map(select(is_argument | not)) | sequence[].text]));
