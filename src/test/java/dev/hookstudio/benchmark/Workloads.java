package dev.hookstudio.benchmark;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The benchmark's projects and recordings. */
final class Workloads {
    static final String TRIVIAL = "#!/bin/bash\ncat >/dev/null\n";
    static final String JQ_GUARD =
            "#!/bin/bash\ncommand=$(jq -r .tool_input.command)\ncase $command in *--force*) echo 'No.' >&2; exit 2 ;; esac\n";

    private static final List<String> COMMANDS = List.of(
            "ls src", "npm test -- --grep cart", "git status && git diff | head", "git push --force", "npm publish");

    private Workloads() {}

    static List<Path> hooks(TestProject project, List<String> scripts) {
        Document settings = Document.parse(Document.Syntax.JSON, "{}\n");
        List<Path> files = new ArrayList<>();
        for (String script : scripts) {
            String name = "guard" + files.size() + ".sh";
            files.add(project.write("project/" + name, script));
            settings = HookEdits.add(
                    settings,
                    "PreToolUse",
                    "Bash",
                    Json.object().put("type", "command").put("command", "\"$CLAUDE_PROJECT_DIR\"/" + name));
        }
        project.write(TestProject.SETTINGS, settings.text());
        return files;
    }

    static void fiftyHandlers(TestProject project) {
        List<String> events = List.of("PreToolUse", "PostToolUse", "PreToolUse", "Stop", "UserPromptSubmit");
        List<String> matchers = List.of("Bash", "Edit|Write", "mcp__.*", "", "^Read$", "Bash");
        Document settings = Document.parse(Document.Syntax.JSON, "{}\n");
        for (int i = 0; i < 50; i++) {
            ObjectNode handler = Json.object().put("type", "command").put("command", "hook" + i + ".sh");
            settings = HookEdits.add(
                    settings,
                    events.get(i % 5),
                    matchers.get(i % 6),
                    i % 6 == 5 ? handler.put("if", "Bash(git push *)") : handler);
        }
        project.write(
                TestProject.SETTINGS,
                settings.set(Pointer.of("permissions"), twoHundredRules()).text());
    }

    /** A few decide the workload's commands, and come last. */
    private static ObjectNode twoHundredRules() {
        List<String> forms = List.of(
                "Bash(npm run task%d *)",
                "Bash(git tool%d:*)",
                "Bash(* --flag%d *)",
                "Edit(src/part%d/**)",
                "Read(*.key%d)",
                "WebFetch(domain:host%d.example.com)",
                "mcp__server%d");
        ObjectNode lists = Json.object();
        for (int i = 0; i < 197; i++) {
            lists.withArrayProperty(List.of("allow", "allow", "ask", "deny").get(i % 4))
                    .add(forms.get(i % forms.size()).formatted(i));
        }
        lists.withArrayProperty("allow").add("Bash(npm test *)");
        lists.withArrayProperty("ask").add("Bash(npm publish *)");
        lists.withArrayProperty("deny").add("Bash(git push --force *)");
        return lists;
    }

    /** All on one event, and in one line. Each has a finding, and a third share their command. */
    static void manyHandlers(TestProject project, int count) {
        ObjectNode settings = Json.object();
        ArrayNode groups = settings.putObject("hooks").putArray("PreToolUse");
        for (int i = 0; i < count; i++) {
            groups.addObject()
                    .put("matcher", i % 3 == 0 ? "mcp__shop__tool" + i : "Bash")
                    .putArray("hooks")
                    .addObject()
                    .put("type", "command")
                    .put("command", i % 3 == 0 ? "echo shared" : "echo " + i)
                    .put("once", true);
        }
        project.write(TestProject.SETTINGS, Json.compact(settings));
    }

    static Path inputs(TestProject project, String name, int events, int sessions) throws IOException {
        Path file = project.root().resolve(name);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < events; i++) {
                out.write(Json.compact(TestProject.bash(COMMANDS.get(i % COMMANDS.size()) + " " + i)
                                .with("session_id", name + (long) i * sessions / events)
                                .with("cwd", project.places().project().toString())
                                .with("tool_use_id", "toolu_" + i)
                                .input())
                        + "\n");
            }
        }
        return file;
    }

    /** Sessions of one size, where Claude Code keeps them. */
    static void history(TestProject project, int sessions, long bytes) throws IOException {
        Path folder = Files.createDirectories(project.places().transcripts());
        for (int i = 0; i < sessions; i++) {
            transcript(project, folder.resolve(i + ".jsonl").toString(), bytes);
        }
    }

    /** Turns of ten calls. A call's result is 2 KB, and stands in its row twice, as in real transcripts. */
    static Path transcript(TestProject project, String name, long bytes) throws IOException {
        Path file = project.root().resolve(name);
        String output = "export const total = items => items.length;\\n".repeat(45);
        String row =
                "{\"type\":\"%s\",\"sessionId\":\"s\",\"uuid\":\"%s\",\"cwd\":\"/srv/shop\",\"timestamp\":\"2026-03-01T10:00:00Z\",\"message\":{\"content\":%s}%s}\n";
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long i = 0, written = 0; written < bytes; i++) {
                String rows = (i % 10 == 0 ? row.formatted("user", "p" + i, "\"Fix the cart.\"", "") : "")
                        + row.formatted(
                                "assistant",
                                "a" + i,
                                "[{\"type\":\"tool_use\",\"id\":\"t" + i
                                        + "\",\"name\":\"Bash\",\"input\":{\"command\":\"" + COMMANDS.get((int) (i % 5))
                                        + " " + i + "\"}}]",
                                "")
                        + row.formatted(
                                "user",
                                "r" + i,
                                "[{\"type\":\"tool_result\",\"tool_use_id\":\"t" + i + "\",\"content\":\"" + output
                                        + "\"}]",
                                ",\"toolUseResult\":{\"stdout\":\"" + output + "\"}")
                        + (i % 10 == 9
                                ? row.formatted("assistant", "e" + i, "[{\"type\":\"text\",\"text\":\"Done.\"}]", "")
                                : "");
                out.write(rows);
                written += rows.length();
            }
        }
        return file;
    }
}
