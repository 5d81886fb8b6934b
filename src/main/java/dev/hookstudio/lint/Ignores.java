package dev.hookstudio.lint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.lint.checks.settings.UnreadableFile;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The findings that a project ignores. Each is identified by the text of its line, so that the line may move. */
public final class Ignores {
    private static final int VERSION = 1;
    private static final Pointer LIST = Pointer.of("ignored");
    /** A line as short as {@code exit 1} does not identify a place. */
    private static final int DISTINCTIVE_LENGTH = 20;

    private record Key(String check, String file, String handler, String source) {
        static Key of(JsonNode entry) {
            return new Key(
                    entry.path("rule").asText(),
                    entry.path("file").asText(),
                    entry.path("handler").asText(),
                    entry.path("source").asText());
        }

        static Key of(Finding finding, Places places, Lines lines, Function<Handler, String> name) {
            String source = lines.text(finding.line()).strip();
            Handler handler = finding.handler();
            boolean inScript = handler != null && !handler.source().file().equals(finding.file());
            if (inScript && source.length() < DISTINCTIVE_LENGTH && finding.line() > 1) {
                source = lines.text(finding.line() - 1) + " " + source;
            }
            return new Key(
                    finding.id(),
                    places.show(finding.file()).replace('\\', '/'),
                    handler == null || inScript ? "" : Secrets.mask(handler.event() + " " + name.apply(handler)),
                    Secrets.mask(Words.brief(source.replaceFirst(",$", ""), 200)));
        }
    }

    private final FileView view;
    private final Map<Key, String> reasons = new HashMap<>();
    private final Map<Path, Lines> lines = new HashMap<>();

    private Ignores(FileView view) {
        this.view = view;
    }

    public static Path file(Places places) {
        return places.studioDir().resolve("ignored.json");
    }

    /** Reads the list, or throws an {@link InputException} if it is damaged. */
    public static Ignores read(FileView view) {
        var ignores = new Ignores(view);
        Path file = file(view.places());
        parse(file, view.readStrictly(file))
                .valueAt(LIST)
                .forEach(entry ->
                        ignores.reasons.put(Key.of(entry), entry.path("reason").asText()));
        return ignores;
    }

    public boolean covers(Finding finding) {
        return reason(finding).isPresent();
    }

    /** Why the finding is ignored, if it is. */
    public Optional<String> reason(Finding finding) {
        if (reasons.isEmpty() || finding.check() instanceof UnreadableFile) {
            return Optional.empty();
        }
        Lines in = lines.computeIfAbsent(
                finding.file(), file -> new Lines(view.read(file).orElse("")));
        return Handler.NAMINGS.stream()
                .flatMap(naming -> Stream.ofNullable(reasons.get(Key.of(finding, view.places(), in, naming))))
                .findFirst();
    }

    public static void add(Drafts.UndoStep step, Places places, Finding finding, String reason) {
        if (reason.isBlank()) {
            throw new InputException("A finding is ignored only with a reason");
        }
        if (finding.check() instanceof UnreadableFile) {
            throw new InputException(finding.file() + ": a file that was not checked cannot be ignored");
        }
        Key key = key(step, places, finding, Handler::name);
        ObjectNode entry = Json.object()
                .put("rule", key.check())
                .put("file", key.file())
                .put("handler", key.handler())
                .put("source", key.source())
                .put("reason", reason.strip());
        step.write(
                file(places),
                without(finding, step, places)
                        .insert(LIST.then(Integer.MAX_VALUE), entry)
                        .text());
    }

    public static void remove(Drafts.UndoStep step, Places places, Finding finding) {
        if (step.text(file(places)).isPresent()) {
            step.write(file(places), without(finding, step, places).text());
        }
    }

    private static Key key(Drafts.UndoStep step, Places places, Finding finding, Function<Handler, String> name) {
        return Key.of(finding, places, new Lines(step.text(finding.file()).orElse("")), name);
    }

    private static Document without(Finding finding, Drafts.UndoStep step, Places places) {
        List<Key> keys = Handler.NAMINGS.stream()
                .map(naming -> key(step, places, finding, naming))
                .toList();
        Document document = parse(file(places), step.text(file(places)));
        for (int i = document.valueAt(LIST).size() - 1; i >= 0; i--) {
            if (keys.contains(Key.of(document.valueAt(LIST.then(i))))) {
                document = document.remove(LIST.then(i));
            }
        }
        return document;
    }

    private static Document parse(Path file, Optional<String> text) {
        Document document = Documents.versioned(file, text.orElse(Documents.blank(VERSION)), VERSION);
        document.root().at(LIST).filter(list -> !list.value().isArray()).ifPresent(list -> {
            throw new SyntaxException(list.span().start(), "\"ignored\" must be a list").in(file, document.text());
        });
        return document;
    }
}
