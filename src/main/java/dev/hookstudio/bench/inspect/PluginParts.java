package dev.hookstudio.bench.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the {@link PluginPart}s in a plugin's folder. */
public final class PluginParts {
    private static final String MANIFEST = ".claude-plugin/plugin.json";
    private static final int MAX_DEPTH = 4;
    private static final int MAX_CHARS = 200;

    /** Frontmatter is often not quite YAML, and Claude Code reads it all the same. */
    private static final Pattern ALLOWED_TOOLS =
            Pattern.compile("(?m)^[\"']?allowed-tools[\"']?:(.*(?:\\R(?:[ \\t]+|- ).*)*+)");

    private static final Pattern FRONTMATTER_END = Pattern.compile("\\R---");
    private static final Pattern INLINE_SHELL = Pattern.compile("(?:(?<!\\S)!`|```!\\s)([^`]++)`");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w++)[:}]");

    private final FileView view;
    private final Path root;
    private final List<PluginPart> parts = new ArrayList<>();

    private PluginParts(FileView view, Path root) {
        this.view = view;
        this.root = root;
    }

    /** A plugin needs no manifest. */
    public static boolean isPlugin(Path folder, FileView view) {
        return Stream.of(MANIFEST, "hooks/hooks.json", ".mcp.json", ".lsp.json")
                        .map(folder::resolve)
                        .anyMatch(view::isFile)
                || Stream.of("commands", "skills", "agents")
                        .map(folder::resolve)
                        .anyMatch(view::isFolder);
    }

    static List<PluginPart> in(Path root, FileView view) {
        return new PluginParts(view, root).find();
    }

    private List<PluginPart> find() {
        JsonNode manifest = json(root.resolve(MANIFEST));
        declared(
                "hooks/hooks.json",
                manifest.path("hooks"),
                (file, hooks) -> Json.texts(hooks.path("modules"))
                        .forEach(module -> add(
                                PluginPart.PartType.MODULE,
                                file,
                                "The module " + module
                                        + " runs inside Claude Code, and can approve or refuse any call.")));
        declared(
                ".mcp.json",
                manifest.path("mcpServers"),
                (file, servers) -> (servers.has("mcpServers") ? servers.path("mcpServers") : servers)
                        .forEachEntry((name, server) ->
                                add(PluginPart.PartType.MCP_SERVER, file, "The MCP server " + name + launch(server))));
        declared(
                ".lsp.json",
                manifest.path("lspServers"),
                (file, servers) -> servers.forEachEntry((name, server) -> add(
                        PluginPart.PartType.LANGUAGE_SERVER, file, "The language server " + name + launch(server))));
        declared(
                "monitors/monitors.json",
                manifest.path("monitors"),
                (file, monitors) -> entries(monitors)
                        .filter(monitor -> monitor.has("command"))
                        .forEach(monitor -> add(
                                PluginPart.PartType.MONITOR,
                                file,
                                "The monitor " + monitor.path("name").asText() + launch(monitor))));
        Stream.concat(
                        Stream.of("commands", "skills", "SKILL.md"),
                        Stream.of("commands", "skills")
                                .flatMap(key -> entries(manifest.path(key)))
                                .filter(JsonNode::isTextual)
                                .map(JsonNode::asText))
                .flatMap(name -> inside(name).stream())
                .flatMap(path -> view.isFile(path) ? Stream.of(path) : view.list(path, MAX_DEPTH).stream())
                .filter(file -> file.startsWith(root.resolve("skills"))
                        ? file.endsWith("SKILL.md")
                        : file.toString().endsWith(".md"))
                .distinct()
                .forEach(this::command);
        view.list(root.resolve("bin"), 1)
                .forEach(file -> add(
                        PluginPart.PartType.PROGRAM,
                        file,
                        "The program " + file.getFileName() + " is put on the PATH of Claude's commands."));
        return parts;
    }

    /** A part is declared in its usual file, in files that the manifest names, or in the manifest itself. */
    private void declared(String usual, JsonNode inManifest, BiConsumer<Path, JsonNode> reader) {
        Stream.concat(
                        Stream.of(usual),
                        entries(inManifest).filter(JsonNode::isTextual).map(JsonNode::asText))
                .flatMap(name -> inside(name).stream())
                .distinct()
                .forEach(file -> reader.accept(file, json(file)));
        entries(inManifest).filter(JsonNode::isObject).forEach(inline -> reader.accept(root.resolve(MANIFEST), inline));
    }

    private void command(Path file) {
        String text = Words.withoutBom(text(file).orElse(""));
        String name = "/"
                + (file.endsWith("SKILL.md") ? requireNonNull(file.getParent()) : file)
                        .getFileName()
                        .toString()
                        .replaceFirst("\\.md$", "");
        String frontmatter = text.startsWith("---") ? FRONTMATTER_END.split(text, 2)[0] : "";
        ALLOWED_TOOLS
                .matcher(frontmatter)
                .results()
                .map(found ->
                        found.group(1).strip().replaceAll("\\s*\\R\\s*- ", ", ").replaceFirst("^- ", ""))
                .filter(tools -> !tools.isEmpty() && !tools.equals("[]"))
                .forEach(tools -> add(
                        PluginPart.PartType.ALLOWED_TOOLS,
                        file,
                        name + " runs these without asking, by its allowed-tools: " + Words.brief(tools, MAX_CHARS)));
        String code = INLINE_SHELL
                .matcher(text)
                .results()
                .map(found -> found.group(1).strip())
                .collect(joining("; "));
        if (!code.isEmpty()) {
            add(
                    PluginPart.PartType.INLINE_SHELL,
                    file,
                    name + " runs this when it is used: " + Words.brief(code, MAX_CHARS));
        }
    }

    private static String launch(JsonNode server) {
        String credentials = VARIABLE.matcher(server.toString())
                .results()
                .map(use -> use.group(1))
                .filter(Credentials::areIn)
                .distinct()
                .collect(joining(", "));
        return address(server) + (credentials.isEmpty() ? "" : ", and is given your " + credentials);
    }

    private static String address(JsonNode server) {
        return server.has("url")
                ? " is reached at " + Words.brief(server.path("url").asText(), MAX_CHARS)
                : " starts "
                        + Words.brief(
                                server.path("command").asText() + " "
                                        + String.join(" ", Json.texts(server.path("args"))),
                                MAX_CHARS);
    }

    private static Stream<JsonNode> entries(JsonNode oneOrMany) {
        return oneOrMany.isArray() ? oneOrMany.valueStream() : Stream.of(oneOrMany);
    }

    /** A stranger's manifest must not make the studio read and show other files. */
    private Optional<Path> inside(String name) {
        try {
            return Optional.of(root.resolve(name).normalize()).filter(path -> path.startsWith(root));
        } catch (InvalidPathException noSuchFile) {
            return Optional.empty();
        }
    }

    private JsonNode json(Path file) {
        try {
            return text(file)
                    .map(text -> Documents.parse(file, text).root().value())
                    .orElse(MissingNode.getInstance());
        } catch (InputException e) {
            unreadable(file, e);
            return MissingNode.getInstance();
        }
    }

    private Optional<String> text(Path file) {
        try {
            return view.readStrictly(file);
        } catch (InputException e) {
            unreadable(file, e);
            return Optional.empty();
        }
    }

    private void unreadable(Path file, InputException cause) {
        add(PluginPart.PartType.UNREADABLE, file, "What this file declares is unknown: " + cause.getMessage());
    }

    private void add(PluginPart.PartType kind, Path file, String text) {
        parts.add(new PluginPart(kind, file, Secrets.mask(text)));
    }
}
