package dev.hookstudio.protect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.ScriptFolder;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Field.JsonType;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A list of protections.
 *
 * @param settings the file whose handler enforces it
 */
public record ProtectionFile(Path path, Source settings) {
    private static final int VERSION = 1;
    private static final Pointer ROWS = Pointer.of("protections");
    private static final String BLANK = Documents.blank(VERSION);
    private static final List<Field> FIELDS = List.of(
            Field.optional("command", JsonType.ANY, ""),
            Field.optional("path", JsonType.ANY, ""),
            Field.optional("branch", JsonType.ANY, ""),
            Field.optional("message", JsonType.TEXT, ""),
            Field.optional("ask", JsonType.FLAG, ""),
            Field.optional("reading", JsonType.FLAG, ""),
            Field.optional("direct", JsonType.FLAG, ""),
            Field.optional("except", JsonType.TEXTS, ""));

    /** The list that new protections of this file go into. Layers that share a folder have a list each. */
    public static ProtectionFile of(Source settings, Places places) {
        String own = switch (settings.layer()) {
            case LOCAL -> ".local";
            case AGENT, SKILL -> "." + settings.owner().replaceAll("\\W+", "-");
            default -> "";
        };
        return new ProtectionFile(
                ScriptFolder.of(settings, places).path().resolve("protections" + own + ".json"), settings);
    }

    public static ProtectionFile of(Layer layer, Places places) {
        return of(Source.settings(layer, places.settings(layer)), places);
    }

    /** The lists that exist for the team and for the user, with any further {@code *-protections.json} of the project. */
    public static List<ProtectionFile> all(FileView view) {
        ProtectionFile team = of(Layer.PROJECT, view.places());
        Stream<ProtectionFile> further = view.list(team.path.resolveSibling(""), 1).stream()
                .filter(file -> file.toString().endsWith("-protections.json"))
                .map(file -> new ProtectionFile(file, team.settings));
        return Stream.concat(Stream.of(team, of(Layer.LOCAL, view.places()), of(Layer.USER, view.places())), further)
                .filter(list -> view.isFile(list.path))
                .toList();
    }

    /** Throws an error that names the file and the line if the list is not sound. */
    public List<Protection> read(FileView view) {
        return parse(view.readStrictly(path).orElse(BLANK));
    }

    public List<Protection> read(Drafts.UndoStep step) {
        return parse(step.text(path).orElse(BLANK));
    }

    /** Adds a row, or replaces the one with the same subjects. */
    public void put(Drafts.UndoStep step, Protection protection) {
        Optional<Integer> index = indexOf(step, protection);
        if (index.isPresent() && read(step).get(index.get()).equals(protection)) {
            return;
        }
        step.write(path, step.text(path).orElse(BLANK));
        step.edit(
                path,
                document -> index.map(row -> document.set(ROWS.then(row), json(protection)))
                        .orElseGet(() -> document.insert(ROWS.then(Integer.MAX_VALUE), json(protection))));
    }

    /** Removes the row with the same subjects, if there is one. */
    public void remove(Drafts.UndoStep step, Protection protection) {
        boolean last = read(step).size() == 1;
        indexOf(step, protection)
                .ifPresent(row -> step.edit(path, document -> document.remove(last ? ROWS : ROWS.then(row))));
    }

    private Optional<Integer> indexOf(Drafts.UndoStep step, Protection protection) {
        List<Protection> rows = read(step);
        return IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).hasSameSubjects(protection))
                .boxed()
                .findFirst();
    }

    private List<Protection> parse(String text) {
        Optional<Tree> rows = Documents.versioned(path, text, VERSION).root().at(ROWS);
        try {
            if (rows.isPresent() && !rows.get().value().isArray()) {
                throw new SyntaxException(rows.get().span().start(), "\"protections\" must be a list");
            }
            return rows.stream()
                    .flatMap(list -> list.entries().stream())
                    .map(entry -> row(entry.tree()))
                    .toList();
        } catch (SyntaxException e) {
            throw e.in(path, text);
        }
    }

    public static Protection row(Tree row) {
        JsonNode json = row.value();
        List<Guarded> kinds = Stream.of(Guarded.values())
                .filter(kind -> json.has(Words.id(kind)))
                .toList();
        if (kinds.size() != 1) {
            throw new SyntaxException(row.span().start(), "a protection needs one \"command\", \"path\" or \"branch\"");
        }
        Documents.checkFields(row, FIELDS);
        Guarded kind = kinds.get(0);
        JsonNode named = json.path(Words.id(kind));
        List<JsonNode> subjects = named.isArray() ? named.valueStream().toList() : List.of(named);
        if (subjects.isEmpty()
                || subjects.stream()
                        .anyMatch(one -> !one.isTextual() || one.asText().isBlank())) {
            throw new SyntaxException(
                    row.span().start(), '"' + Words.id(kind) + "\" must be a text, or a list of texts");
        }
        return new Protection(
                kind,
                subjects.stream().map(JsonNode::asText).toList(),
                json.path("message").asText(),
                json.path("ask").asBoolean(),
                json.path(strictKey(kind)).asBoolean(),
                Json.texts(json.path("except")));
    }

    public static ObjectNode json(Protection protection) {
        List<String> subjects = protection.subjects();
        ObjectNode row = Json.object();
        row.set(
                Words.id(protection.kind()),
                subjects.size() == 1 ? TextNode.valueOf(subjects.get(0)) : Json.array(subjects));
        if (!protection.except().isEmpty()) {
            row.set("except", Json.array(protection.except()));
        }
        if (protection.strict()) {
            row.put(strictKey(protection.kind()), true);
        }
        if (protection.ask()) {
            row.put("ask", true);
        }
        return protection.message().isEmpty() ? row : row.put("message", protection.message());
    }

    private static String strictKey(Guarded kind) {
        return kind == Guarded.PATH ? "reading" : "direct";
    }
}
