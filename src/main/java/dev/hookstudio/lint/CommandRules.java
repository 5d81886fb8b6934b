package dev.hookstudio.lint;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.match.ScriptCall;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether the programs and scripts of a command can be started. */
final class CommandRules {
    private static final String STARTS = "The script starts to run, and may block.";
    private static final Set<String> BUILT_IN = Set.of(
            "cd",
            "exit",
            "export",
            "set",
            "unset",
            "read",
            "source",
            "eval",
            "exec",
            "command",
            "type",
            "test",
            "echo",
            "printf",
            "true",
            "false",
            "for",
            "case",
            "local",
            "return",
            "shift",
            "trap",
            "wait",
            "break",
            "continue",
            "umask",
            "ulimit",
            "hash",
            "kill",
            "pwd",
            "disown",
            "function");
    private final FileView view;
    private final List<Path> searchPath;
    private final Findings out;

    CommandRules(FileView view, List<Path> searchPath, Findings out) {
        this.view = view;
        this.searchPath = searchPath;
        this.out = out;
    }

    void check(Hook hook) {
        for (ScriptCall call : hook.calls()) {
            boolean named = call.interpreter().matches("uv|bun|deno")
                    && !call.word().text().matches(".*\\.(py|[cm]?[jt]sx?)");
            if (named
                    || view.isFolder(call.file())
                    || call.word().raw().matches(".*\\\\\\w.*")
                    || unexpanded(hook, call)) {
                continue;
            }
            if (call.relative()) {
                relative(hook, call);
            }
            if (view.isFile(call.file())) {
                startable(hook, call);
            } else {
                missing(hook, call);
            }
        }
        if (!hook.codes().isEmpty()
                && !searchPath.isEmpty()
                && !hook.codes().get(0).source().has("\\bcase\\b|\\(\\)|command -v|\\bwhich\\b|PATH=")) {
            ScriptCall.commands(hook.handler()).stream()
                    .map(words -> words.get(0).text())
                    .filter(name -> name.matches("[A-Za-z][\\w.+-]*") && !BUILT_IN.contains(name) && !isOnPath(name))
                    .forEach(name -> out.hint(
                            Rule.PROGRAM_MISSING,
                            hook.atCommand(name),
                            "The handler may fail on this machine: " + name + " is not on the studio's PATH."));
        }
        String program = hook.handler().text("command");
        if (hook.handler().isExecForm() && program.matches("[\\w.-]++ .*")) {
            out.error(
                    Rule.SCRIPT_MISSING,
                    hook.at("command"),
                    hook.failure()
                            + ": with \"args\", all of \"command\" is the name of one program. Move its arguments to \"args\".");
        }
    }

    private boolean isOnPath(String name) {
        return searchPath.stream()
                .anyMatch(folder -> Stream.of("", ".exe", ".cmd")
                        .anyMatch(ending -> view.isExecutable(folder.resolve(name + ending))));
    }

    /** Reports a path whose variable or quotes are taken literally. */
    private boolean unexpanded(Hook hook, ScriptCall call) {
        String raw = call.word().raw();
        boolean direct = hook.handler().isExecForm();
        if (!raw.matches(direct ? "[\"'~].*|.*\\$\\w.*" : "'[^']*\\$\\w.*|[\"']~/.*")) {
            return false;
        }
        out.error(
                Rule.SCRIPT_MISSING,
                hook.atCommand(raw),
                hook.failure() + ": " + raw + " is taken as it is written. "
                        + (direct
                                ? "With \"args\" there is no shell: only ${CLAUDE_PROJECT_DIR} and its like, with braces, are replaced, and quotes are not needed."
                                : "Write a variable such as $HOME in double quotes."));
        return true;
    }

    private void relative(Hook hook, ScriptCall call) {
        Handler handler = hook.handler();
        Source.Plugin plugin = handler.source().plugin();
        String path = call.word().text().replaceFirst("^\\./", "");
        boolean inPlugin = plugin != null && view.isFile(plugin.root().resolve(path));
        String variable = inPlugin ? "CLAUDE_PLUGIN_ROOT" : "CLAUDE_PROJECT_DIR";
        Findings.Entry entry = out.warn(
                Rule.RELATIVE_PATH,
                hook.atCommand(call.word().raw()),
                (inPlugin ? "The script is not found: " : "The script is not found once Claude has changed folder: ")
                        + call.word().text() + " is looked for in the event's working folder. Begin the path with $"
                        + variable + ".");
        String title = "Start from $" + variable;
        String effect = "The script runs from every folder, and may block there too.";
        boolean certain = inPlugin || view.isFile(call.file());
        if (!handler.isExecForm()) {
            hook.offer(
                    entry,
                    hook.codes().get(0),
                    TextEdit.replace(call.word().span(), "\"$" + variable + "\"/" + Words.shellQuoted(path)),
                    title,
                    effect,
                    certain);
            return;
        }
        int argument =
                Json.texts(handler.fields().path("args")).indexOf(call.word().text());
        Pointer at = call.interpreter().isEmpty()
                ? handler.pointer().then("command")
                : handler.pointer().then("args", argument);
        entry.edit(
                title, effect, certain, document -> document.set(at, TextNode.valueOf("${" + variable + "}/" + path)));
    }

    private void missing(Hook hook, ScriptCall call) {
        Handler handler = hook.handler();
        String name = String.valueOf(call.file().getFileName());
        boolean tested =
                hook.codes().get(0).source().has("(?:\\[|test) +(?:! +)?-[efxrs] [^;&|]*" + Pattern.quote(name));
        Source.Plugin plugin = handler.source().plugin();
        if (tested || (plugin != null && (call.relative() || call.file().startsWith(plugin.data())))) {
            return;
        }
        boolean blocks = call.interpreter().startsWith("python")
                && hook.spec().block() == EventSpec.Block.STOPS
                && !handler.isAsync()
                && ScriptCall.commands(handler).size() == 1;
        Optional<String> meant = Optional.ofNullable(call.file().getParent())
                .flatMap(folder -> Words.nearest(
                        name,
                        view.list(folder, 1).stream()
                                .map(file -> String.valueOf(file.getFileName()))
                                .toList()));
        boolean sure = HookReader.isOwn(call.file(), handler.source(), view.places())
                && ScriptCall.commands(handler).size() == 1;
        Findings.Entry entry = out.add(
                Rule.SCRIPT_MISSING,
                sure ? Severity.ERROR : Severity.WARNING,
                hook.atCommand(call.word().raw()),
                (blocks ? "Everything that this handler matches is blocked, because Python exits 2" : hook.failure())
                        + ": " + view.places().show(call.file()) + " does not exist." + Findings.didYouMean(meant));
        meant.filter(other -> call.word().raw().contains(name)).ifPresent(other -> {
            int start = call.word().span().start() + call.word().raw().lastIndexOf(name);
            if (other.equals(Words.shellQuoted(other))) {
                hook.offer(
                        entry,
                        hook.codes().get(0),
                        new TextEdit(start, start + name.length(), other),
                        "Call " + other,
                        STARTS,
                        false);
            }
        });
    }

    private void startable(Hook hook, ScriptCall call) {
        boolean direct = call.interpreter().isEmpty();
        String shown = view.places().show(call.file());
        if (direct && !view.isExecutable(call.file())) {
            out.error(
                            Rule.SCRIPT_NOT_EXECUTABLE,
                            hook.atCommand(call.word().raw()),
                            hook.failure() + ": " + shown + " is not executable.")
                    .fix(
                            "Make it executable",
                            STARTS,
                            call.file().startsWith(view.places().project()),
                            step -> step.makeExecutable(call.file()));
        }
        hook.codes().stream()
                .filter(code -> call.file().equals(code.file()))
                .findFirst()
                .ifPresent(code -> {
                    String text = code.whole();
                    boolean shebang = text.startsWith("#!");
                    int cr = text.indexOf("\r\n");
                    if (cr >= 0 && (code.source().isShell() || (direct && shebang && cr < text.indexOf('\n')))) {
                        Site site = hook.at(code, new Span(cr, cr + 1));
                        out.error(
                                        Rule.SCRIPT_CRLF,
                                        site,
                                        "The script does not run as written: its lines end in CRLF, and the carriage return becomes part of "
                                                + (direct && shebang ? "the interpreter's name." : "each command."))
                                .fix("Use LF line ends", STARTS, true, site.rewrite(text.replace("\r\n", "\n")));
                    }
                    if (direct && !shebang && !code.source().isShell()) {
                        out.error(
                                Rule.SCRIPT_NOT_EXECUTABLE,
                                hook.at(code, Span.at(0)),
                                "The script is read as shell commands: its first bytes are not #!. Add such a line, or name the interpreter in the command.");
                    }
                });
    }
}
