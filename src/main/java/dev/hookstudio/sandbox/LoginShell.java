package dev.hookstudio.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.sandbox.process.HandlerEnvironment;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import dev.hookstudio.system.SearchPath;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks the user's shell for its PATH. A window that is started from Finder or a menu inherits a bare one. */
public final class LoginShell {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Start-up files may print anything. Only {@code env} shows PATH alike in fish and in the other shells. */
    private static final String MARK = "hook-studio-variables";

    private static final Pattern ANSWER = Pattern.compile("(?ms)" + MARK + "$.*?^PATH=([^\\n]+)");

    private LoginShell() {}

    /** Returns at once. Whatever needs the PATH from now on waits for the answer. */
    public static void adoptItsPath() {
        if (OperatingSystem.current() instanceof Posix system) {
            SearchPath.replaceWith(CompletableFuture.supplyAsync(
                    () -> ask(system, System.getenv(), TIMEOUT),
                    task -> Processes.daemons("login-shell").newThread(task).start()));
        }
    }

    static SearchPath ask(Posix system, Map<String, String> variables, Duration timeout) {
        String shell = variables.getOrDefault("SHELL", "/bin/sh");
        var stdout = new CapturedOutput();
        try {
            // Interactive, since nvm and its like are set up in .bashrc or .zshrc. Not in the project, whose files a
            // shell may load.
            Launch.Exit exit = Processes.run(
                    new Launch(
                            system.detached(List.of(shell, "-l", "-i", "-c", "echo " + MARK + "; /usr/bin/env")),
                            Path.of(variables.getOrDefault("HOME", "/")),
                            HandlerEnvironment.withUsersLocale(variables),
                            "",
                            timeout),
                    stdout,
                    new CapturedOutput());
            Matcher answer = ANSWER.matcher(stdout.text());
            if (answer.find()) {
                return new SearchPath(merged(system, answer.group(1), variables), true, "");
            }
            return SearchPath.inherited(
                    shell + (exit.code() == null ? " did not answer in time" : " did not tell its PATH"));
        } catch (IOException | InvalidPathException | InterruptedException e) {
            return SearchPath.inherited(shell + " could not be asked: " + e.getMessage());
        }
    }

    /** What a terminal has put first, such as a virtual environment, stays first, as it would for Claude Code. */
    private static String merged(Posix system, String login, Map<String, String> variables) {
        String own = variables.getOrDefault("PATH", "");
        boolean fromTerminal = !Set.of("dumb", "linux").contains(variables.getOrDefault("TERM", "dumb"));
        return (fromTerminal ? Stream.of(own, login) : Stream.of(login, own))
                .flatMap(path -> system.folders(path).stream())
                .distinct()
                .collect(joining(":"));
    }
}
