package dev.hookstudio.replay.insights;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.Subcommands;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Groups similar tool calls, and recognises risky ones by pattern. A call that matches no pattern may still be risky.
 */
public final class CallTraits {
    private static final int MAX_SCANNED = 4000;
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][\\w:-]{0,30}");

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
                kind = Subcommands.follow(program)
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
