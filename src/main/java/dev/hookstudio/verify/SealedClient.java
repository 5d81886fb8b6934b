package dev.hookstudio.verify;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.sandbox.sealed.SealedProcess;
import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Starts the user's Claude Code in the sandbox, beside the stand-in for the model. */
record SealedClient(ClientInstall install) {
    /** The tools whose calls can be kept from having any effect. Grep and Glob exist only if they are named. */
    static final List<String> TOOLS = List.of(
            "Bash", "Read", "Write", "Edit", "NotebookEdit", "Glob", "Grep", "WebFetch", "WebSearch", "Skill", "Agent");

    private static final Path FOLDER = Path.of("/run/hook-studio");
    private static final Path SCRIPT = FOLDER.resolve("script");
    private static final Path PREFIX = FOLDER.resolve("shell-prefix");
    private static final Path JAVA = Path.of(System.getProperty("java.home"));

    /** Claude Code hands this each command that it has decided to run. It runs only the studio's own {@code cd}. */
    private static final String PREFIX_SCRIPT = """
            #!/bin/sh
            case $1 in *%s*) exec /bin/bash -c "$1" ;; esac
            """;

    /** Takes Java, the class path, the class and the script; then Claude Code's own command. */
    private static final String START = """
            read -r < <("$1" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \\
              -Dsun.net.httpserver.nodelay=true -cp "$2" "$3" "$4" </dev/null) && exec "${@:5}"
            """;

    /** Plays the script to its end. The view already has the rule files. */
    ClientSession run(RuleFiles rules, PermissionMode mode, SealedView view, ModelScript script, Runnable onAnswer)
            throws InterruptedException {
        var session = new ClientSession(script);
        List<String> argv = new ArrayList<>(List.of("/bin/bash", "--norc", "-c", START, "hook-studio"));
        argv.addAll(List.of(JAVA + "/bin/java", FOLDER.toString(), ModelStandIn.class.getName(), SCRIPT.toString()));
        argv.addAll(List.of(install.program().toString(), "--tools", String.join(",", TOOLS)));
        argv.addAll(List.of("--permission-mode", mode.id(), "--no-session-persistence"));
        argv.addAll(rules.arguments());
        argv.addAll(session.arguments());
        try {
            install.addTo(view);
            addStandIns(view, script);
            try (var client = SealedProcess.start(view, rules.places().project(), variables(rules), argv)) {
                session.follow(client, onAnswer);
            }
            return session;
        } catch (IOException e) {
            String why = Words.brief(String.valueOf(e.getMessage()), 200);
            throw new InputException(install.program() + " gave no answers in the sandbox: " + why, e);
        }
    }

    private static void addStandIns(SealedView view, ModelScript script) throws IOException {
        view.show(JAVA);
        String classFile = ModelStandIn.class.getName().replace('.', '/') + ".class";
        try (InputStream content = requireNonNull(ModelStandIn.class.getResourceAsStream("/" + classFile))) {
            view.addFile(FOLDER.resolve(classFile), content.readAllBytes());
        }
        script.addTo(view, SCRIPT);
        view.addFile(PREFIX, PREFIX_SCRIPT.formatted(script.password()));
    }

    private Map<String, String> variables(RuleFiles rules) {
        Map<String, String> variables = new TreeMap<>(rules.variables());
        Resources.rows(SealedClient.class, "client-variables.txt")
                .map(row -> row.split("=", 2))
                .forEach(pair -> variables.put(pair[0], pair[1]));
        variables.put("PATH", install.searchPath());
        variables.put("HOME", rules.places().home().toString());
        variables.put("TMPDIR", SealedProcess.TEMP.toString());
        variables.put("CLAUDE_CODE_TMPDIR", SealedProcess.TEMP.toString());
        variables.put("CLAUDE_CODE_SHELL_PREFIX", PREFIX.toString());
        variables.put("ANTHROPIC_BASE_URL", "http://127.0.0.1:" + ModelStandIn.PORT);
        return variables;
    }
}
