package dev.hookstudio.replay.insights;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Groups similar tool calls, and recognises risky ones by pattern. A call that matches no pattern may still be risky.
 */
public final class CallTraits {
    private static final int MAX_SCANNED = 4000;
    private static final Set<String> WITH_SUBCOMMANDS =
            Set.copyOf(Resources.rows(CallTraits.class, "with-subcommands.txt").toList());
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][\\w:-]{0,30}");
    private static final Pattern VERSION = Pattern.compile("[\\d.]+$");

    private static final Set<String> OPEN_ENDED =
            Set.copyOf(Resources.rows(CallTraits.class, "open-ended.txt").toList());
    private static final Pattern PLAIN_COMMAND = Pattern.compile("[\\w./:=@+, -]{1,200}");

    /** The pattern is matched against the arguments, each with a space before and after it. */
    private record Risk(String what, Set<String> programs, Pattern arguments) {
        Risk(String what, String arguments, String... programs) {
            this(what, Set.of(programs), Pattern.compile(arguments));
        }
    }

    private static final List<Risk> RISKS = List.of(
            new Risk("deletes a folder tree", " (?:-[a-zA-Z]{0,5}[rR][a-zA-Z]{0,5}|--recursive) ", "rm"),
            new Risk("overwrites remote history", "^ push .*?(?<= )(?:-f|--force)\\b", "git"),
            new Risk("throws work away", "^ (?:reset .*--hard|clean .*-\\w{0,5}f)", "git"),
            new Risk("publishes a package", "^ (?:publish|upload) ", "npm", "pnpm", "yarn", "cargo", "twine"),
            new Risk("destroys infrastructure", "^ (?:destroy|delete) ", "terraform", "kubectl"),
            new Risk("drops data", "(?i)\\b(?:drop (?:table|database)|truncate) ", "psql", "mysql", "sqlite3"),
            new Risk("opens files to everyone", " 0?777 ", "chmod"));

    /** A Bash call's program and subcommand, and why the call is risky. Either may be empty. */
    record Traits(String command, String risk) {}

    private CallTraits() {}

    /** The key that groups similar calls: a command, or a file extension. */
    public static String kind(HookEvent event) {
        String path = event.toolInput().path("file_path").asText("");
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/')
                ? "*" + Words.brief(path.substring(dot), 20)
                : traits(event).command();
    }

    /** Candidate allow rules for a call. The caller has to check that they really cover it. */
    static Stream<String> rulesFor(HookEvent event, Path project) {
        JsonNode input = event.toolInput();
        return switch (event.tool()) {
            case "Bash" ->
                ShellLine.read(event.command()).commands().stream()
                        .flatMap(command -> ruleFor(command.texts()).stream());
            case "WebFetch" ->
                Pattern.compile("^https?://([\\w.-]+)")
                        .matcher(input.path("url").asText())
                        .results()
                        .map(url -> "WebFetch(domain:" + url.group(1) + ")");
            case "Edit", "MultiEdit", "Write" ->
                Pattern.compile("^" + Pattern.quote(project.toString()) + "(/[^/*?\\[()]+)(/|$)")
                        .matcher(input.path("file_path").asText())
                        .results()
                        .map(top -> "Edit(" + top.group(1) + (top.group(2).isEmpty() ? ")" : "/**)"));
            default -> Stream.of(event.tool()).filter(tool -> tool.startsWith("mcp__") || tool.equals("WebSearch"));
        };
    }

    private static Optional<String> ruleFor(List<String> words) {
        if (words.isEmpty()) {
            return Optional.empty();
        }
        String program = FileNames.baseName(words.get(0));
        int length = WITH_SUBCOMMANDS.contains(program) ? 2 : 1;
        String second = length == 2 && words.size() > 1 ? words.get(1) : "";
        boolean openEnded = OPEN_ENDED.contains(VERSION.matcher(program).replaceFirst(""))
                || OPEN_ENDED.contains(program + " " + second)
                || (length == 2 && !SUBCOMMAND.matcher(second).matches());
        String command = String.join(" ", openEnded ? words : words.subList(0, length));
        return PLAIN_COMMAND.matcher(command).matches()
                ? Optional.of("Bash(" + command + (openEnded ? ")" : " *)"))
                : Optional.empty();
    }

    static Traits traits(HookEvent event) {
        if (!event.tool().equals("Bash")) {
            return new Traits(
                    "",
                    Secrets.isSecretFile(event.toolInput().path("file_path").asText(""))
                            ? "touches a file of secrets"
                            : "");
        }
        String line = event.command();
        String kind = "";
        String risk = "";
        boolean downloads = false;
        for (ShellCommand command : ShellLine.read(line.substring(0, Math.min(line.length(), MAX_SCANNED)))
                .commands()) {
            List<String> words = command.texts();
            if (words.isEmpty()) {
                continue;
            }
            String program = FileNames.baseName(words.get(0));
            if (kind.isEmpty() || kind.equals("cd")) {
                kind = WITH_SUBCOMMANDS.contains(program)
                                && words.size() > 1
                                && SUBCOMMAND.matcher(words.get(1)).matches()
                        ? program + " " + words.get(1)
                        : program.substring(0, Math.min(program.length(), 40));
            }
            if (downloads && words.size() == 1 && (program.equals("sh") || program.equals("bash"))) {
                risk = "runs a download";
            }
            downloads = program.equals("curl") || program.equals("wget");
            String arguments = " " + String.join(" ", words.subList(1, words.size())) + " ";
            for (Risk known : RISKS) {
                if (known.programs().contains(program)
                        && known.arguments().matcher(arguments).find()) {
                    risk = known.what();
                }
            }
        }
        return new Traits(kind, risk);
    }
}
