package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.ONLY_READS;
import static dev.hookstudio.permission.Allowance.quote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.shell.ShellWord;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A command that Claude Code takes to only read: a row of {@code read-only.json}. Either it takes any option, or each
 * option was seen to be accepted or refused, and the studio does not know about the rest.
 */
final class ReadOnlyForm {
    private static final CommandTable<ReadOnlyForm> TABLE = new CommandTable<>("read-only.json", ReadOnlyForm::new);
    /** What a shell might expand, however it is quoted. */
    private static final Pattern EXPANDABLE = Pattern.compile("[$`\\n]|\\{.*(,|\\.\\.)");
    /** Any other format of git's could be an alias from the repository's settings. */
    private static final Pattern SAFE_FORMAT =
            Pattern.compile("(?s)(?!.*%G)(|oneline|short|medium|full|fuller|reference|email|raw|t?format:.*|.*%.*)");

    private final boolean anyOption;
    private final boolean globs;
    /** What all arguments together must match, if it takes any option. */
    private final Pattern arguments;

    private final Set<String> flags;
    private final Set<String> valued;
    private final Set<String> optionalValue;
    private final Set<String> refused;
    private final Set<String> needs;
    private final boolean joinedNumbers;
    private final boolean namedFormats;
    /** What its operands together must match, unless it has an option of {@link #operandsWith}. */
    private final Pattern operands;

    private final Set<String> operandsWith;
    /** The programs that it may start. */
    private final Set<String> starts;

    private ReadOnlyForm(JsonNode row) {
        anyOption = row.path("anyOption").asBoolean();
        globs = row.path("globs").asBoolean();
        arguments = Pattern.compile("|" + row.path("arguments").asText(".*"), Pattern.DOTALL);
        flags = BuiltIns.words(row.path("flags"));
        valued = BuiltIns.words(row.path("valued"));
        optionalValue = BuiltIns.words(row.path("optionalValue"));
        refused = BuiltIns.words(row.path("refused"));
        needs = BuiltIns.words(row.path("needs"));
        joinedNumbers = row.path("joinedNumbers").asBoolean();
        namedFormats = row.path("namedFormats").asBoolean();
        operands = Pattern.compile("|" + row.path("operands").asText(".*"), Pattern.DOTALL);
        operandsWith = BuiltIns.words(row.path("operandsWith"));
        starts = BuiltIns.words(row.path("starts"));
    }

    /** Whether a command only reads, or what in it says otherwise. Empty if its program is never read-only. */
    static Optional<Allowance> of(List<ShellWord> command) {
        if (!command.isEmpty() && command.get(0).text().equals("sed")) {
            return Optional.of(ofSed(command.subList(1, command.size())));
        }
        return TABLE.find(command).map(found -> found.row().judge(found.name(), found.arguments()));
    }

    private static Allowance ofSed(List<ShellWord> arguments) {
        var call = new SedCall(arguments);
        return call.printsLines() || call.filtersInput()
                ? words("sed", arguments, false, true)
                : Allowance.none("sed is read-only only as `sed -n 1,5p`, or as one simple `s/a/b/` without a file");
    }

    private Allowance judge(String name, List<ShellWord> given) {
        Allowance ofWords = words(name, given, globs, !anyOption);
        if (!anyOption) {
            return ofWords.and(new OptionWalk(name, given).judge());
        }
        return arguments.matcher(ShellWord.texts(given)).matches() ? ofWords : notWith(name, ShellWord.raws(given));
    }

    private static Allowance words(String name, List<ShellWord> given, boolean globs, boolean strict) {
        for (ShellWord word : given) {
            if (!globs && word.hasGlob()) {
                return Allowance.none(name + " is not read-only with the unquoted wildcard in " + quote(word.raw()));
            } else if (strict && EXPANDABLE.matcher(word.text()).find()) {
                return Allowance.none(name + " is not read-only with " + quote(word.raw())
                        + ": a $, a backquote, a line break or {a,b} counts even in quotes");
            }
        }
        return ONLY_READS;
    }

    private static Allowance notWith(String name, String part) {
        return Allowance.none(name + " is not read-only with " + quote(part));
    }

    /** Goes through one command's arguments. */
    private final class OptionWalk {
        private final String name;
        private final List<String> words;
        private final List<String> seen = new ArrayList<>();
        private int next;

        OptionWalk(String name, List<ShellWord> given) {
            this.name = name;
            this.words = given.stream().map(ShellWord::text).toList();
        }

        Allowance judge() {
            Allowance all = ONLY_READS;
            List<String> others = new ArrayList<>();
            boolean options = true;
            while (next < words.size()) {
                String word = words.get(next++);
                if (options && word.equals("--")) {
                    options = false;
                } else if (options && word.startsWith("-") && word.length() > 1) {
                    all = all.and(option(word));
                } else if (!starts.isEmpty()) {
                    return starts.contains(word) ? all : notWith(name, word);
                } else {
                    others.add(word);
                }
            }
            String rest = String.join(" ", others);
            boolean fits = operands.matcher(rest).matches() || seen.stream().anyMatch(operandsWith::contains);
            // What looks like an operand may be the value of an option that was never observed.
            boolean mayFit = fits || all.status() == Allowance.Standing.IN_DOUBT;
            return mayFit && seen.containsAll(needs) ? all : notWith(name, rest);
        }

        private Allowance option(String word) {
            String[] pair = word.split("=", 2);
            String option = pair[0];
            seen.add(option);
            if (valued.contains(option)) {
                boolean omitted = next == words.size() || words.get(next).startsWith("-");
                if (pair.length == 1 && omitted) {
                    return optionalValue.contains(option)
                            ? ONLY_READS
                            : refuse(word, "it needs a value without a leading -");
                }
                return value(word, option, pair.length == 2 ? pair[1] : words.get(next++));
            } else if (flags.contains(option)) {
                return pair.length == 1 ? ONLY_READS : notWith(name, word);
            } else if (word.matches("-\\d++")) {
                return name.startsWith("git ") ? ONLY_READS : notWith(name, word);
            }
            return word.matches("(?s)--\\w.*|-\\w") ? unlisted(option, word) : letters(word);
        }

        private Allowance value(String word, String option, String value) {
            boolean unsafeFormat = namedFormats
                    && (option.equals("--format") || option.equals("--pretty"))
                    && !SAFE_FORMAT.matcher(value).matches();
            boolean descending = name.startsWith("git ") && option.equals("--sort");
            return unsafeFormat || (value.startsWith("-") && !descending) ? notWith(name, word) : ONLY_READS;
        }

        /** Several options after one dash, or one with its value. */
        private Allowance letters(String word) {
            if (joinedNumbers && valued.contains(word.substring(0, 2)) && word.matches("-.\\d++")) {
                return ONLY_READS;
            }
            Allowance all = ONLY_READS;
            for (char letter : word.substring(1).toCharArray()) {
                String option = "-" + letter;
                seen.add(option);
                if (valued.contains(option) || !Character.isLetterOrDigit(letter)) {
                    return refuse(word, "an option and its value must each stand alone");
                } else if (!flags.contains(option)) {
                    all = all.and(Character.isDigit(letter) ? notWith(name, word) : unlisted(option, word));
                }
            }
            return all;
        }

        private Allowance refuse(String word, String because) {
            return Allowance.none(notWith(name, word).why() + ": " + because);
        }

        private Allowance unlisted(String option, String word) {
            return refused.contains(option)
                    ? notWith(name, word)
                    : Allowance.doubt("it is not known whether " + name + " is still read-only with " + quote(word));
        }
    }
}
