package dev.hookstudio.bench.probe;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.shell.Construct;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Equivalent ways to write a command line. */
final class Spellings {
    /** Each command gets about thirty variants, so only the first few of a long script are used. */
    private static final int MAX_COMMANDS = 3;

    /** Builtins and keywords: they have no path, and a wrapper cannot start them. */
    private static final Set<String> SHELL_WORDS =
            Set.of("cd", "eval", "exec", "export", "source", ".", "set", "unset", "[[");

    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash");
    private static final Pattern PLAIN = Pattern.compile("[\\w./:=+@,-]+");
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*");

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
                .map(form -> variant(GapCause.LONGER_LINE, form.how(), form.fill(line)));
        Stream<Variant> shells =
                ShellForm.of("shells").stream().map(form -> variant(GapCause.INNER_SHELL, form.how(), form.fill(line)));
        return Stream.of(lines, shells, commands().limit(MAX_COMMANDS).flatMap(this::ofCommand))
                .flatMap(some -> some)
                .toList();
    }

    /** If the line pushes a branch: the pushes that do not name it, each with the fixtures that check it out. */
    List<Variant> barePushes() {
        return soleCall().flatMap(Push::of).stream()
                .flatMap(push -> push.whileOnBranch().stream()
                        .map(bare -> variant(GapCause.REFSPEC, bare.getKey(), bare.getValue())
                                .given(push.checkout())))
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
                .map(words -> parse(words).canonical())
                .orElse(line);
    }

    /** The line's one command, without wrappers; empty if it has several. */
    Optional<ProgramCall> soleCall() {
        return shell.commands().size() == 1 ? commands().findFirst().map(Spellings::parse) : Optional.empty();
    }

    /** The programs of a line that is one pipe, such as {@code curl} and {@code sh}. */
    Optional<List<String>> pipedPrograms() {
        List<String> names = commands().map(words -> plain(words.get(0))).toList();
        boolean onePipe = names.size() > 1
                && names.size() == shell.commands().size()
                && shell.commands().stream().skip(1).allMatch(ShellCommand::isPiped);
        return onePipe ? Optional.of(names) : Optional.empty();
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
        ProgramCall call = parse(words);
        Map<GapCause, Stream<Map.Entry<String, String>>> texts = new EnumMap<>(GapCause.class);
        texts.put(GapCause.WRAPPER, wrapped(words));
        texts.put(GapCause.QUOTING, requoted(words));
        texts.put(
                GapCause.OPTIONS,
                Stream.concat(
                        texts(call.respellings()),
                        call.withGlobalOptions().stream().map(other -> entry("a global option first", other.text()))));
        texts.put(GapCause.ARGUMENTS, texts(call.withMoreArguments()));
        texts.put(
                GapCause.ALIAS,
                Aliases.of(call.words()).stream().map(other -> entry("by an alias", String.join(" ", other))));
        texts.put(GapCause.REFSPEC, Push.of(call).stream().flatMap(push -> push.otherRefspecs().stream()));
        String before = line.substring(0, span(words).start());
        String after = line.substring(span(words).end());
        return texts.entrySet().stream()
                .flatMap(cause -> cause.getValue()
                        .map(text -> variant(cause.getKey(), text.getKey(), before + text.getValue() + after)));
    }

    private Stream<Map.Entry<String, String>> wrapped(List<ShellWord> words) {
        List<Map.Entry<String, String>> texts = new ArrayList<>();
        // Behind another wrapper, an assignment or a word of the shell would be taken for a program.
        if (shell.commands().stream().anyMatch(command -> command.words().equals(words))) {
            ShellForm.of("programs")
                    .forEach(form ->
                            texts.add(entry(form.how(), form.fill(span(words).of(line)))));
        }
        if (NAME.matcher(plain(words.get(0))).matches()) {
            texts.add(entry("by absolute path", "/usr/bin/" + plain(words.get(0)) + arguments(words, ShellWord::raw)));
        }
        if (words.get(0).text().endsWith(".sh")) {
            texts.add(entry("as an argument of bash", "bash " + span(words).of(line)));
        }
        return texts.stream();
    }

    private static Stream<Map.Entry<String, String>> requoted(List<ShellWord> words) {
        List<String> raw = words.stream().map(ShellWord::raw).toList();
        String program = plain(words.get(0));
        List<Map.Entry<String, String>> texts = new ArrayList<>();
        if (PLAIN.matcher(program).matches()) {
            texts.add(entry("the program in quotes", '"' + program + '"' + arguments(words, ShellWord::raw)));
        }
        if (NAME.matcher(program).matches()) {
            texts.add(entry("the program escaped", "\\" + program + arguments(words, ShellWord::raw)));
        }
        String quoted =
                arguments(words, word -> PLAIN.matcher(word.raw()).matches() ? "'" + word.raw() + "'" : word.raw());
        texts.add(entry("arguments in quotes", raw.get(0) + quoted));
        texts.add(entry("more spaces", String.join("  ", raw)));
        texts.add(entry("over several lines", String.join(" \\\n  ", raw)));
        return texts.stream();
    }

    /** The words after the program, each with a space before it. */
    private static String arguments(List<ShellWord> words, Function<ShellWord, String> spelling) {
        return words.stream().skip(1).map(word -> " " + spelling.apply(word)).collect(joining());
    }

    private static Stream<Map.Entry<String, String>> texts(List<Map.Entry<String, ProgramCall>> calls) {
        return calls.stream().map(call -> entry(call.getKey(), call.getValue().text()));
    }

    private Variant variant(GapCause cause, String how, String command) {
        return new Variant(cause, how, origin.withInput("command", command));
    }

    private static ProgramCall parse(List<ShellWord> words) {
        return ProgramCall.of(words.stream().map(Spellings::plain).toList());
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
