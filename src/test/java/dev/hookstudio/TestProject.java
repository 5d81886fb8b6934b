package dev.hookstudio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.cli.Cli;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A project, a home and a managed folder under one scratch root. Paths are given from that root. */
public record TestProject(Path root) {
    public static final String SETTINGS = "project/.claude/settings.json";
    private static final Sandbox SANDBOX = Sandbox.ofThisSystem();

    /** What a command printed, and how it ended. */
    public record Output(int exit, String out, String err) {
        public JsonNode json() {
            return Json.parse(out);
        }
    }

    public TestProject {
        Stream.of("project", "home", "managed").forEach(name -> SafeWriter.privateFolder(root.resolve(name)));
    }

    public static HookEvent bash(String command) {
        ObjectNode input = Json.object().put("hook_event_name", "PreToolUse").put("tool_name", "Bash");
        input.putObject("tool_input").put("command", command);
        return new HookEvent(input);
    }

    public static HandlerRunner.Factory runners() {
        return new Runners(SANDBOX, Grants.NONE, null);
    }

    public static HandlerRunner.Factory unwatchedRunners() {
        return new Runners(SANDBOX, Grants.NONE, null, false);
    }

    public Places places() {
        return Places.of(root.resolve("project"), root.resolve("home"), root.resolve("managed"));
    }

    public StudioHome studioHome() {
        return StudioHome.under(places().home());
    }

    /** A text that starts with a shebang is made executable, unless its name says noexec. */
    public Path write(String name, String text) {
        SafeWriter.write(root.resolve(name), text.getBytes(UTF_8), text.startsWith("#!") && !name.contains("noexec"));
        return root.resolve(name);
    }

    /** Writes the files of a conformance case, moved from the recorded folders to these. */
    public void write(JsonNode files) {
        files.forEachEntry((name, content) ->
                write(name, moved(content.isTextual() ? content.asText() : Json.pretty(content) + "\n")));
    }

    public String moved(String text) {
        return text.replace("/srv/shop", places().project().toString())
                .replace("/home/dev", places().home().toString());
    }

    public String read(String name) {
        return new FileView(places(), Overlay.NONE).read(root.resolve(name)).orElseThrow();
    }

    /** Gives the project one command handler on an event, in place of its settings. */
    public void hook(String event, String command) {
        handler(event, Json.object().put("type", "command").put("command", command));
    }

    public void handler(String event, JsonNode handler) {
        write(
                SETTINGS,
                HookEdits.add(Document.parse(Document.Syntax.JSON, "{}\n"), event, "", handler)
                        .text());
    }

    /** The user's copy of a remote marketplace, without which its installed plugins do not load. */
    public void marketplace(String name, String... plugins) {
        write(
                "home/.claude/plugins/known_marketplaces.json",
                "{\"%s\": {\"installLocation\": \"listed\"}}".formatted(name));
        ObjectNode listing = Json.object().put("name", name);
        listing.putObject("owner").put("name", "Shop");
        Stream.of(plugins)
                .forEach(plugin ->
                        listing.withArrayProperty("plugins").addObject().put("name", plugin));
        write("home/.claude/plugins/listed/.claude-plugin/marketplace.json", Json.compact(listing));
    }

    public Configuration load() {
        return Configuration.load(places());
    }

    /** Dispatches an event in the sandbox. */
    public Trace run(HookEvent event) throws InterruptedException {
        return new Bench(load(), runners()).run(Trial.of(event));
    }

    /** Runs a command that reads layers. */
    public Output cli(String... words) {
        return bare(Stream.concat(
                        Stream.of(words),
                        Stream.of(
                                        "--project",
                                        places().project(),
                                        "--home",
                                        places().home(),
                                        "--managed-dir",
                                        places().managedDir())
                                .map(String::valueOf))
                .toArray(String[]::new));
    }

    /** Runs a bash script in the root, until a command fails. It gets this home, and the repository as $SOURCES. */
    public Output shell(String script) throws IOException, InterruptedException {
        Path err = root.resolve("stderr.txt");
        var shell = new ProcessBuilder("bash", "-ec", script)
                .directory(root.toFile())
                .redirectError(err.toFile());
        shell.environment().put("HOME", places().home().toString());
        shell.environment().put("SOURCES", Path.of("").toAbsolutePath().toString());
        Process process = shell.start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Output(process.waitFor(), out, Files.readString(err));
    }

    /** Runs a command with no options but those given. */
    public static Output bare(String... words) {
        var out = new StringWriter();
        var err = new StringWriter();
        int exit = new Cli(
                        new Terminal(InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err)),
                        (places, home, project) -> {})
                .run(words);
        return new Output(exit, out.toString(), err.toString());
    }
}
