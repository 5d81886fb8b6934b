package dev.hookstudio.script.bash;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.Interpreter;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.script.flow.Condition;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.script.flow.ScriptInvocation;
import dev.hookstudio.script.flow.TextGaps;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what one simple command starts, through wrappers, launchers and interpreters. */
public final class Launchers {
    private static final String FOLDER_OPTIONS = "-C --chdir --directory --dir --cwd";
    private static final List<String> SYSTEM_FOLDERS =
            List.of("/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/opt/homebrew/bin/");

    private final HandlerWalk walk;
    private final ControlFlow flow;
    private final FactCollector facts;
    private final ProcessScope scope;
    private final @Nullable PartialText input;
    private boolean argumentsKnown;

    /**
     * @param scope the command's own scope, which wrappers such as {@code env} may change
     * @param input the command's here-document
     */
    public Launchers(HandlerWalk walk, FactCollector facts, ProcessScope scope, @Nullable PartialText input) {
        this.walk = walk;
        this.flow = walk.flow();
        this.facts = facts;
        this.scope = scope;
        this.input = input;
    }

    /** The arguments are not known if the shell may split a word into several. */
    public Condition start(List<PartialText> command, boolean argumentsKnown) {
        this.argumentsKnown = argumentsKnown;
        Span span =
                command.get(0).span().through(command.get(command.size() - 1).span());
        flow.valueUses().runs(command, facts, span);
        Deque<PartialText> words = new ArrayDeque<>(command);
        String launcher = "";
        while (!words.isEmpty()) {
            PartialText first = words.remove();
            String name = withoutVersion(FileNames.baseName(first.text()));
            List<PartialText> whole =
                    Stream.concat(Stream.of(first), words.stream()).toList();
            Optional<Wrapper> wrapper =
                    Wrapper.named(name).filter(known -> known.ownWords(whole, PartialText::text) > 0);
            Optional<Interpreter> interpreter = Interpreter.named(name);
            if (wrapper.isEmpty() && interpreter.isEmpty() && !name.equals("jq") && isScript(first.text(), launcher)) {
                return ran(script(first, launcher.equals("uv") && name.endsWith(".py") ? launcher : "", words), span);
            }
            if (!name.isEmpty() && !name.contains(GAP) && !is(name, Wrapper.Quality.BUILTIN)) {
                facts.add(first.span(), at -> new ScriptFact.StartsProgram(name, at));
            }
            if (wrapper.isEmpty()) {
                return interpreter.isPresent()
                        ? ran(interpret(interpreter.get(), name, words), span)
                        : new CommonTools(walk, flow, facts, scope, span).run(name, List.copyOf(words));
            }
            if (name.equals("xargs")) {
                flow.setStreams(flow.streams()
                        .from(TextGaps.derived(flow.streamUses().read(facts, span)))
                        .keepingExitCodeIf(false));
                this.argumentsKnown = false;
            }
            unwrap(wrapper.get(), wrapper.get().ownWords(whole, PartialText::text) - 1, words);
            launcher = name;
        }
        return Condition.PRESENCE;
    }

    private Condition ran(boolean followed, Span span) {
        if (!followed) {
            flow.streamUses().runsUnreadCode(facts, span);
        }
        return Condition.CHECK;
    }

    private @Nullable List<String> arguments(Collection<PartialText> words) {
        return argumentsKnown ? PartialText.texts(words) : null;
    }

    private static String withoutVersion(String name) {
        return name.indexOf('@') > 0 ? name.substring(0, name.indexOf('@')) : name;
    }

    private static boolean isScript(String word, String launcher) {
        if (is(launcher, Wrapper.Quality.RUNS_PACKAGES) && !word.startsWith("/") && !word.startsWith(".")) {
            return false;
        }
        return word.contains("/")
                ? SYSTEM_FOLDERS.stream().noneMatch(word::startsWith)
                : launcher.equals("uv") && word.endsWith(".py");
    }

    private static boolean is(String program, Wrapper.Quality trait) {
        return Wrapper.named(program).filter(wrapper -> wrapper.is(trait)).isPresent();
    }

    /** Takes the wrapper's own words off the front, and applies its change of folder and its assignments. */
    private void unwrap(Wrapper wrapper, int own, Deque<PartialText> words) {
        String previous = "";
        for (int i = 0; i < own; i++) {
            String word = words.remove().text();
            String[] option = word.split("=", 2);
            if (isOneOf(previous, FOLDER_OPTIONS) && wrapper.valued().contains(previous)) {
                scope.moveTo(word);
            } else if (option.length == 2 && isOneOf(option[0], FOLDER_OPTIONS)) {
                scope.moveTo(option[1]);
            }
            previous = word;
        }
        while (wrapper.is(Wrapper.Quality.ASSIGNS)
                && !words.isEmpty()
                && words.element().text().indexOf('=') > 0) {
            String[] assignment = words.remove().text().split("=", 2);
            scope.assign(assignment[0], assignment[1]);
            scope.export(assignment[0]);
        }
    }

    /** Returns whether the code could be followed. */
    private boolean interpret(Interpreter interpreter, String name, Deque<PartialText> words) {
        boolean code = false;
        while (!words.isEmpty() && !words.element().text().equals("-")) {
            PartialText word = words.remove();
            String text = word.text();
            if (interpreter.takesValueAfter(text)) {
                words.poll();
            } else if (interpreter.takesCodeAfter(text)) {
                code = true;
            } else if (interpreter.runsNoScriptWith(text)) {
                return false;
            } else if (code && !text.startsWith("-")) {
                boolean namesItself = interpreter == Interpreter.SHELL && !words.isEmpty();
                String self = namesItself ? words.element().text() : GAP;
                return inline(interpreter, word, new ScriptInvocation(name, self, null));
            } else if (!text.startsWith("-") && !(text.equals("run") && interpreter == Interpreter.TYPESCRIPT)) {
                // To bun and deno, a bare word is a task or a package.
                boolean isFile = !isOneOf(name, "bun deno")
                        || (!text.contains(":") && (text.contains("/") || text.contains(".")));
                return isFile && script(word, name, words);
            }
        }
        if (input == null) {
            return false;
        }
        flow.setStreams(flow.streams().from(GAP));
        return inline(interpreter, input, new ScriptInvocation(name, GAP, null));
    }

    private boolean inline(Interpreter interpreter, PartialText code, ScriptInvocation launch) {
        ScriptLanguage language = interpreter.language();
        return language != null && walk.inline(language, code, facts, scope.child(), launch);
    }

    private boolean script(PartialText word, String interpreter, Collection<PartialText> arguments) {
        String name = FileNames.baseName(word.text());
        if (name.isEmpty() || name.contains(GAP)) {
            return false;
        }
        Optional<Path> file = scope.resolve(word.text());
        boolean relative = !word.text().matches("(?s)(/|[A-Za-z]:[/\\\\]).*")
                && !word.text().startsWith(GAP)
                && !scope.moved();
        facts.add(word.span(), at -> new ScriptFact.StartsScript(name, file.orElse(null), interpreter, relative, at));
        if (file.isPresent() && flow.reach().isUsual() && !walk.files().wasLookedFor(file.get())) {
            flow.note(facts, word.span(), at -> new ScriptFact.NeedsFile(file.get(), at));
        }
        return file.isPresent() && walk.start(file.get(), interpreter, arguments(arguments), facts, scope.child());
    }
}
