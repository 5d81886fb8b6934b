package dev.hookstudio.sync;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Places;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.sync.PartStamp.SyncedKind;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What earlier syncs took: {@code .hook-studio/synced.json}.
 *
 * @param sources by the name that each project's folder had when it was first synced
 */
record SyncRecord(Map<String, List<PartStamp>> sources) {
    static final String FILE = ".hook-studio/synced.json";

    private static final int VERSION = 1;
    private static final Pointer SOURCES = Pointer.of("from");

    static SyncRecord read(SyncedProject project) {
        Path file = project.path(FILE);
        String text = project.view.readStrictly(file).orElse(Documents.blank(VERSION));
        Optional<Tree> all = Documents.versioned(file, text, VERSION).root().at(SOURCES);
        Map<String, List<PartStamp>> sources = new LinkedHashMap<>();
        try {
            all.ifPresent(tree -> {
                require(tree.value().isObject(), tree, "\"from\" must be an object");
                for (Tree.Child source : tree.entries()) {
                    require(source.tree().value().isArray(), source.tree(), "what was taken must be a list");
                    sources.put(
                            source.name(),
                            source.tree().entries().stream()
                                    .map(row -> stamp(row.tree()))
                                    .toList());
                }
            });
        } catch (SyntaxException e) {
            throw e.in(file, text);
        }
        return new SyncRecord(sources);
    }

    /**
     * The name under which a project is recorded. Teammates check it out into folders of other names, so it is also
     * known by still having most of what was taken from it.
     */
    String nameOf(SyncOffer offer) {
        return sources.containsKey(offer.name())
                ? offer.name()
                : sources.entrySet().stream()
                        .filter(source ->
                                isMostlyIn(source.getValue(), offer.parts().keySet()))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(offer.name());
    }

    List<PartStamp> takenFrom(String source) {
        return sources.getOrDefault(source, List.of());
    }

    boolean isTakenFromAnother(String source, PartStamp stamp) {
        return sources.entrySet().stream()
                .anyMatch(other ->
                        !other.getKey().equals(source) && other.getValue().contains(stamp));
    }

    void draft(Drafts.UndoStep step, Places places, String source, Collection<PartStamp> taken) {
        if (Set.copyOf(taken).equals(Set.copyOf(takenFrom(source)))) {
            return;
        }
        Path file = places.project().resolve(FILE);
        ArrayNode rows = Json.array();
        taken.forEach(stamp -> rows.add(json(stamp)));
        step.write(file, step.text(file).orElse(Documents.blank(VERSION)));
        step.edit(file, document -> document.set(SOURCES.then(source), rows));
    }

    /** Every project with a protection has the same script and handler for it, so those show no likeness. */
    private static boolean isMostlyIn(List<PartStamp> taken, Set<PartStamp> offered) {
        String script = "/" + ProtectionScript.FOLDER + "/";
        List<PartStamp> telling =
                taken.stream().filter(stamp -> !stamp.title().contains(script)).toList();
        long still = telling.stream()
                .filter(stamp -> offered.stream().anyMatch(stamp::hasSameName))
                .count();
        return still * 2 > telling.size();
    }

    private static JsonNode json(PartStamp stamp) {
        ObjectNode row = Json.object().put("kind", Words.id(stamp.kind())).put("file", stamp.file());
        if (!stamp.name().isEmpty()) {
            row.put("name", stamp.name());
        }
        return row.put("checksum", stamp.checksum());
    }

    private static PartStamp stamp(Tree row) {
        JsonNode json = row.value();
        Optional<SyncedKind> kind =
                Words.constant(SyncedKind.values(), json.path("kind").asText());
        String file = json.path("file").asText();
        require(kind.isPresent(), row, "\"kind\" must be handler, rule, protection or file");
        require(json.path("checksum").isTextual(), row, "an entry needs a \"checksum\"");
        require(
                !file.matches("(?s)|([/\\\\]|\\w:|(.*[/\\\\])?\\.(\\.|git)([/\\\\]|$)|.*\\x00).*"),
                row,
                "\"file\" must be a plain path inside the project");
        return new PartStamp(
                kind.orElseThrow(),
                file,
                json.path("name").asText(),
                json.path("checksum").asText());
    }

    private static void require(boolean holds, Tree place, String problem) {
        if (!holds) {
            throw new SyntaxException(place.span().start(), problem);
        }
    }
}
