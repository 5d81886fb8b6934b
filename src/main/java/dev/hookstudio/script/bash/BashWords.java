package dev.hookstudio.script.bash;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.script.syntax.SyntaxNode;
import dev.hookstudio.text.Span;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what shell words expand to. It records no facts.
 *
 * @param self the file that holds the words
 * @param captured the output of each command substitution walked so far
 */
record BashWords(ProcessScope scope, ScriptInvocation launch, String self, Map<SyntaxNode, String> captured) {
    /** Separates the items of an array. */
    static final String ITEM = GAP + "\3";

    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\w++|\\{\\w++})");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

    /** The program and its arguments. */
    private List<String> words(SyntaxNode command) {
        return command.children().stream()
                .filter(child -> child.role().equals("name") || child.role().equals("argument"))
                .map(this::value)
                .toList();
    }

    /** One word, or for {@code "$@"} one for each argument that is known to be given. */
    Stream<PartialText> expanded(SyntaxNode word) {
        List<String> given = word.hasText("\"$@\"") && launch.arguments() != null ? launch.arguments() : List.of();
        int end = given.size();
        while (end > 0 && given.get(end - 1).isEmpty()) {
            end--;
        }
        return (end == 0 ? Stream.of(value(word)) : given.stream().limit(end))
                .map(text -> new PartialText(text, word.span()));
    }

    String value(SyntaxNode node) {
        return switch (node.type()) {
            case "word", "number" -> bare(node);
            case "raw_string" ->
                node.text().length() < 2
                        ? GAP
                        : node.text().substring(1, node.text().length() - 1);
            case "string" ->
                quoted(node, new Span(node.span().start() + 1, node.span().end() - 1), "$`\"\\");
            case "command_name", "concatenation" -> joined(node.children());
            case "simple_expansion" -> variable(node.part(0).text());
            case "expansion" -> expansion(node);
            case "command_substitution" -> {
                String path = new BashWords(scope.subshell(), launch, self, captured).output(node.parts());
                yield path.isEmpty() || path.contains(GAP) ? captured.getOrDefault(node, GAP) : path;
            }
            case "array" ->
                node.parts().stream().limit(100).map(item -> ITEM + value(item)).collect(joining());
            default -> GAP;
        };
    }

    /** The inside of a string or here-document, with its expansions filled in. */
    String quoted(SyntaxNode node, Span inside, String escapable) {
        int end = inside.end();
        StringBuilder text = new StringBuilder();
        int at = inside.start();
        for (SyntaxNode part : node.parts()) {
            // The grammar counts blanks before an expansion as part of it.
            int from = part.span().end() - part.text().stripLeading().length();
            if (!part.is("string_content") && !part.is("heredoc_content") && from >= at) {
                text.append(unescaped(node.source().substring(at, from), escapable))
                        .append(text.length() > ScriptReader.SIZE_LIMIT ? GAP : value(part));
                at = part.span().end();
            }
        }
        return at > end ? GAP : text + unescaped(node.source().substring(at, end), escapable);
    }

    /** The distinct items that a {@code for} goes through. */
    List<String> items(List<SyntaxNode> words) {
        return words.stream()
                .flatMap(word -> {
                    String value = value(word);
                    return value.startsWith(ITEM)
                            ? Stream.of(value.split(ITEM, -1)).skip(1)
                            : Stream.of(BashPitfalls.unquoted(word).isEmpty() ? value : TextGaps.derived(value));
                })
                .distinct()
                .toList();
    }

    /** A glob or a regex, without its quotes and with its variables filled in. */
    String pattern(String written) {
        return PartialText.bounded(VARIABLE.matcher(written.replaceAll("[\"']", ""))
                .replaceAll(use -> Matcher.quoteReplacement(variable(use.group().replaceAll("[${}]", "")))));
    }

    private String joined(List<SyntaxNode> parts) {
        StringBuilder text = new StringBuilder();
        for (SyntaxNode part : parts) {
            text.append(text.length() > ScriptReader.SIZE_LIMIT ? GAP : value(part));
        }
        return text.toString();
    }

    private String bare(SyntaxNode word) {
        String text = word.text();
        int start = word.span().start();
        String plain = unescaped(text, null).replaceAll("[*?{\\[]", GAP);
        if (!text.startsWith("~") || (start > 0 && "\"'})".indexOf(word.source().charAt(start - 1)) >= 0)) {
            return plain;
        }
        return text.equals("~") || text.startsWith("~/") ? scope.value("HOME") + plain.substring(1) : GAP + plain;
    }

    /** @param escapable what a backslash escapes; null for anything */
    private static String unescaped(String text, @Nullable String escapable) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            String escaped = escape.group(1);
            return escaped.equals("\n") ? "" : escapable == null || escapable.contains(escaped) ? "$1" : "$0";
        });
    }

    private String variable(String name) {
        return switch (name) {
            case "0" -> launch.self();
            case "1", "2", "3", "4", "5" -> launch.argument(Integer.parseInt(name));
            case "*", "@" -> allArguments();
            case "BASH_SOURCE", "BASH_SOURCE[0]" -> self;
            case "PWD" -> scope.absolute(".");
            default -> name.endsWith("[@]") ? scope.value(name.substring(0, name.length() - 3)) : named(name);
        };
    }

    private String named(String name) {
        String value = scope.value(name);
        boolean unset = !scope.assigned(name) && value.equals(GAP);
        return unset && !name.isEmpty() && Character.isLetter(name.charAt(0)) ? TextGaps.unset(name) : value;
    }

    private String allArguments() {
        List<String> arguments = launch.arguments();
        if (arguments == null) {
            return GAP;
        }
        return arguments.isEmpty() ? launch.argument(1) : PartialText.bounded(String.join(" ", arguments));
    }

    private String expansion(SyntaxNode node) {
        SyntaxNode name = node.part(0);
        if (!name.exists() || !node.text().stripLeading().startsWith("${" + name.text())) {
            return GAP;
        }
        String value = variable(name.text());
        String rest = node.source().substring(name.span().end(), node.span().end());
        if (rest.equals("%/*}")) {
            return value.contains("/") ? PartialText.parent(value) : value;
        }
        if (rest.matches("%%( |\\\\ |\\[\\[:space:]])\\*}")) {
            return TextGaps.head(value);
        }
        if (rest.equals("%/}")) {
            return value.endsWith("/") ? value.substring(0, value.length() - 1) : value;
        }
        boolean fallsBack = isOneOf(node.get("operator").type(), ":- - := = :? ?");
        if (fallsBack && TextGaps.isMissingArgument(value) && rest.equals(":-/dev/stdin}")) {
            return "/dev/stdin";
        }
        if (fallsBack && TextGaps.unsetName(value).isPresent() && !rest.equals(":-}")) {
            return GAP;
        }
        return rest.equals("}") || (fallsBack && !value.isEmpty()) ? value : TextGaps.derived(value);
    }

    /** The path that statements like {@code cd "$(dirname "$0")" && pwd} print. */
    private String output(List<SyntaxNode> statements) {
        return statements.stream().map(this::output).collect(joining());
    }

    private String output(SyntaxNode statement) {
        return switch (statement.type()) {
            case "command" -> printed(words(statement));
            case "redirected_statement" -> {
                String body = output(statement.get("body"));
                boolean onlyStderr = statement.all("redirect").stream()
                        .allMatch(redirect -> redirect.get("descriptor").hasText("2"));
                yield body.isEmpty() || onlyStderr ? body : GAP;
            }
            case "list" -> statement.has("||") ? output(statement.part(0)) : output(statement.parts());
            default -> GAP;
        };
    }

    private String printed(List<String> words) {
        List<String> plain =
                words.stream().filter(word -> !isOneOf(word, "-- -P -L -e")).toList();
        String last = plain.size() < 2 ? GAP : plain.get(plain.size() - 1);
        String program = plain.isEmpty() ? "" : plain.get(0);
        if (program.equals("cd")) {
            scope.moveTo(last);
            return "";
        }
        return switch (program) {
            case "pwd" -> scope.absolute(".");
            case "dirname" -> PartialText.parent(last);
            case "realpath" -> plain.size() == 2 ? scope.absolute(last) : GAP;
            case "readlink" -> plain.size() == 3 && plain.contains("-f") ? scope.absolute(last) : GAP;
            case "echo" -> plain.size() == 2 ? last : GAP;
            default -> GAP;
        };
    }
}
