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
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what one simple command starts, through wrappers, launchers and interpreters. */
public final class Launchers {
    /**
     * A program that starts another.
     *
     * @param verbs the words of which one must follow its name; empty if it needs none
     * @param optionsWithValue its options that take a value
     * @param operands how many words of its own come before the other program
     */
    private record Launcher(String names, String verbs, String optionsWithValue, int operands) {}

    private static final String UV =
            "--with --with-requirements --with-editable --python -p --project --directory --from --env-file --extra --group --package --index --index-url --cache-dir --config-file";
    private static final List<Launcher> WRAPPERS = List.of(
            new Launcher("exec command builtin nohup setsid time", "", "-a -f -o", 0),
            new Launcher("env cross-env", "", "-u --unset -C --chdir", 0),
            new Launcher("nice stdbuf ionice", "", "-n -c -i -o -e", 0),
            new Launcher("sudo", "", "-u -g", 0),
            new Launcher("xargs", "", "-I -n -P -L -d -a -E -s", 0),
            new Launcher("timeout gtimeout", "", "-k -s --kill-after --signal", 1),
            new Launcher("npx bunx pnpx", "", "-p --package --prefix", 0),
            new Launcher("npm pnpm yarn", "exec dlx", "-p --package --prefix -C --dir --cwd --filter", 0),
            new Launcher("bun", "x", "-p --package", 0),
            new Launcher("uv", "run", UV, 0),
            new Launcher("uvx", "", UV, 0),
            new Launcher("poetry pipenv pdm hatch pipx", "run", "-C --directory --spec", 0),
            new Launcher("bundle", "exec", "", 0));
    private static final String BUILTINS = "exec command builtin time";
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
        flow.noteRun(command, facts, span);
        Deque<PartialText> words = new ArrayDeque<>(command);
        String launcher = "";
        while (!words.isEmpty()) {
            PartialText first = words.remove();
            String name = withoutVersion(FileNames.baseName(first.text()));
            Optional<Launcher> wrapper = WRAPPERS.stream()
                    .filter(known -> isOneOf(name, known.names()) && applies(known, words))
                    .findFirst();
            Optional<Interpreter> interpreter = Interpreter.named(name);
            if (wrapper.isEmpty() && interpreter.isEmpty() && !name.equals("jq") && isScript(first.text(), launcher)) {
                return ran(script(first, launcher.equals("uv") && name.endsWith(".py") ? launcher : "", words), span);
            }
            if (!name.isEmpty() && !name.contains(GAP) && !isOneOf(name, BUILTINS)) {
                facts.add(first.span(), at -> new ScriptFact.StartsProgram(name, at));
            }
            if (wrapper.isEmpty()) {
                return interpreter.isPresent()
                        ? ran(interpret(interpreter.get(), name, words), span)
                        : new CommonTools(walk, flow, facts, scope, span).run(name, List.copyOf(words));
            }
            if (name.equals("xargs")) {
                flow.setStreams(flow.streams()
                        .from(TextGaps.derived(flow.read(facts, span)))
                        .keepingExitCodeIf(false));
                this.argumentsKnown = false;
            }
            unwrap(name, wrapper.get(), words);
            launcher = name;
        }
        return Condition.PRESENCE;
    }

    private Condition ran(boolean followed, Span span) {
        if (!followed) {
            flow.runsUnreadCode(facts, span);
        }
        return Condition.CHECK;
    }

    private @Nullable List<String> arguments(Collection<PartialText> words) {
        return argumentsKnown ? PartialText.texts(words) : null;
    }

    private static String withoutVersion(String name) {
        return name.indexOf('@') > 0 ? name.substring(0, name.indexOf('@')) : name;
    }

    private static boolean applies(Launcher wrapper, Deque<PartialText> words) {
        boolean value = false;
        for (PartialText word : words) {
            if (wrapper.verbs().isEmpty() || (!value && !word.text().startsWith("-"))) {
                return wrapper.verbs().isEmpty() || isOneOf(word.text(), wrapper.verbs());
            }
            value = isOneOf(word.text(), wrapper.optionsWithValue());
        }
        return false;
    }

    private static boolean isScript(String word, String launcher) {
        if (isOneOf(launcher, "npx bunx pnpx npm pnpm yarn bun uvx")
                && !word.startsWith("/")
                && !word.startsWith(".")) {
            return false;
        }
        return word.contains("/")
                ? SYSTEM_FOLDERS.stream().noneMatch(word::startsWith)
                : launcher.equals("uv") && word.endsWith(".py");
    }

    /** Takes the wrapper's own words off the front. */
    private void unwrap(String name, Launcher wrapper, Deque<PartialText> words) {
        int own = wrapper.operands() + (wrapper.verbs().isEmpty() ? 0 : 1);
        while (!words.isEmpty()) {
            String word = words.element().text();
            int equals = word.indexOf('=');
            if (name.equals("command") && isOneOf(word, "-v -V")) {
                words.clear();
            } else if (word.startsWith("-")) {
                words.remove();
                String option = equals < 0 ? word : word.substring(0, equals);
                String value = equals >= 0
                        ? word.substring(equals + 1)
                        : isOneOf(word, wrapper.optionsWithValue()) && !words.isEmpty()
                                ? words.remove().text()
                                : "";
                if (isOneOf(option, "-C --chdir --directory --dir --cwd")) {
                    scope.moveTo(value);
                }
            } else if (equals > 0 && isOneOf(name, "env cross-env sudo")) {
                words.remove();
                scope.assign(word.substring(0, equals), word.substring(equals + 1));
                scope.export(word.substring(0, equals));
            } else if (own-- > 0) {
                words.remove();
            } else {
                return;
            }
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
        if (file.isPresent() && flow.reach().isUsual()) {
            flow.note(facts, word.span(), at -> new ScriptFact.NeedsFile(file.get(), at));
        }
        return file.isPresent() && walk.start(file.get(), interpreter, arguments(arguments), facts, scope.child());
    }
}
