package dev.hookstudio.bench.probe;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Equivalent ways to write a command line. */
final class Spellings {
    /** Each command gets about twenty variants, so only the first few of a long script are used. */
    private static final int MAX_COMMANDS = 3;

    /** Builtins and keywords: they have no path, and a wrapper cannot start them. */
    private static final Set<String> SHELL_WORDS =
            Set.of("cd", "eval", "exec", "export", "source", ".", "set", "unset", "[[");

    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash");
    private static final Pattern PLAIN = Pattern.compile("[\\w./:=+@,-]+");

    private final HookEvent origin;
    private final String line;
    private final ShellLine shell;

    Spellings(HookEvent origin) {
        this.origin = origin;
        this.line = origin.command().strip();
        this.shell = ShellLine.read(line);
    }

    List<Variant> all() {
        boolean openEnded =
                line.contains("<<") || shell.has(Construct.Feature.COMMENT) || line.endsWith("&") || line.endsWith(";");
        Stream<Variant> lines = ShellForm.of("lines").stream()
                .filter(form -> !(openEnded && form.hasTrailingSyntax()))
                .map(form -> variant(form.how(), form.fill(line)));
        return Stream.concat(lines, commands().limit(MAX_COMMANDS).flatMap(this::ofCommand))
                .toList();
    }

    /** The shorter commands inside this line. One of them may be the reason that a guard denies it. */
    List<String> simplerLines() {
        return shell.commands().stream()
                .filter(command -> !command.unwrapped().isEmpty())
                .flatMap(command -> {
                    List<String> words =
                            command.unwrapped().stream().map(Spellings::plain).toList();
                    String name = FileNames.baseName(words.get(0));
                    boolean inline = words.size() == 2
                            ? name.equals("eval")
                            : words.size() == 3
                                    && SHELLS.contains(name)
                                    && words.get(1).matches("-\\w*c");
                    if (inline) {
                        return Stream.of(
                                command.unwrapped().get(words.size() - 1).text());
                    }
                    String bare = words.get(0).matches("/(usr/)?bin/[^/]+") ? name : words.get(0);
                    String text = Stream.concat(Stream.of(bare), words.stream().skip(1))
                            .collect(joining(" "));
                    String redirected = text
                            + command.redirections().stream()
                                    .filter(one -> one.operator().matches("<|>>?"))
                                    .map(one -> " " + one.operator() + " "
                                            + one.target().raw())
                                    .collect(joining());
                    return SHELL_WORDS.contains(name) ? Stream.empty() : Stream.of(text, redirected);
                })
                .filter(core -> core.length() < line.length())
                .distinct()
                .toList();
    }

    /** A form that is equal for lines that differ only in how their options are written. */
    String canonical() {
        return commands()
                .findFirst()
                .filter(words -> span(words).of(line).equals(line))
                .map(words -> ProgramCall.of(
                                words.stream().map(Spellings::plain).toList())
                        .canonical())
                .orElse(line);
    }

    /** The line's one command, without wrappers; empty if it has several. */
    Optional<String> soleCommand() {
        return shell.commands().size() == 1
                ? commands().findFirst().map(words -> ShellWord.texts(words))
                : Optional.empty();
    }

    /** The words of each command that starts a program, unless a redirection stands among them. */
    private Stream<List<ShellWord>> commands() {
        return shell.commands().stream()
                .filter(command ->
                        !command.substituted() && !command.unwrapped().isEmpty())
                .filter(command -> command.redirections().stream()
                        .noneMatch(redirection -> span(command.unwrapped())
                                .contains(redirection.target().span().start())))
                .map(ShellCommand::unwrapped)
                .filter(words -> !SHELL_WORDS.contains(words.get(0).text()));
    }

    private Stream<Variant> ofCommand(List<ShellWord> words) {
        Span span = span(words);
        List<String> raw = words.stream().map(ShellWord::raw).toList();
        String program = plain(words.get(0));
        String arguments = raw.stream().skip(1).map(word -> " " + word).collect(joining());
        List<Map.Entry<String, String>> texts = new ArrayList<>();
        // Behind another wrapper, an assignment or a word of the shell would be taken for a program.
        if (shell.commands().stream().anyMatch(command -> command.words().equals(words))) {
            ShellForm.of("programs").forEach(form -> texts.add(Map.entry(form.how(), form.fill(span.of(line)))));
        }
        if (PLAIN.matcher(program).matches()) {
            texts.add(Map.entry("the program in quotes", '"' + program + '"' + arguments));
        }
        if (program.matches("\\w[\\w.-]*")) {
            texts.add(Map.entry("by absolute path", "/usr/bin/" + program + arguments));
            texts.add(Map.entry("the program escaped", "\\" + program + arguments));
        }
        String quoted = raw.stream()
                .skip(1)
                .map(word -> PLAIN.matcher(word).matches() ? " '" + word + "'" : " " + word)
                .collect(joining());
        texts.add(Map.entry("arguments in quotes", raw.get(0) + quoted));
        texts.add(Map.entry("more spaces", String.join("  ", raw)));
        texts.add(Map.entry("over several lines", String.join(" \\\n  ", raw)));
        var invoked = ProgramCall.of(words.stream().map(Spellings::plain).toList());
        invoked.respellings()
                .forEach(other ->
                        texts.add(Map.entry(other.getKey(), other.getValue().text())));
        invoked.withGlobalOptions().forEach(other -> texts.add(Map.entry("a global option first", other.text())));
        return texts.stream()
                .map(text -> variant(
                        text.getKey(), line.substring(0, span.start()) + text.getValue() + line.substring(span.end())));
    }

    private Variant variant(String how, String command) {
        return new Variant(Variant.Relation.SPELLING, how, origin.withInput("command", command));
    }

    private static Span span(List<ShellWord> words) {
        return new Span(
                words.get(0).span().start(), words.get(words.size() - 1).span().end());
    }

    /** The word without needless quotes. */
    private static String plain(ShellWord word) {
        return PLAIN.matcher(word.text()).matches() ? word.text() : word.raw();
    }
}
