package dev.hookstudio.bench.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Field.JsonType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads and writes the cases of a project. In a file, {@code ${PROJECT}} and {@code ${HOME}} stand for those folders. */
public final class CaseFiles {
    private static final int VERSION = 1;
    private static final int MAX_DEPTH = 16;
    private static final List<Field> FIELDS = List.of(
            Field.optional("version", JsonType.ANY, ""),
            Field.optional("name", JsonType.TEXT, ""),
            Field.optional("description", JsonType.TEXT, ""),
            new Field("event", JsonType.OBJECT, true, List.of(), ""),
            Field.optional("skills", JsonType.TEXTS, ""),
            Field.optional("files", JsonType.TEXT_MAP, ""),
            Field.optional("answers", JsonType.OBJECT, ""),
            new Field("expect", JsonType.OBJECT, true, List.of(), ""));

    private final FileView view;
    private final Places places;

    public CaseFiles(FileView view) {
        this.view = view;
        this.places = view.places();
    }

    public Path folder() {
        return places.studioDir().resolve("cases");
    }

    /** Every case file, and every folder that could not be searched. {@link #read} reports the latter as errors. */
    public List<Path> list() {
        return view.find(folder(), MAX_DEPTH, file -> file.toString().endsWith(".json") || view.isFolder(file));
    }

    /** Every case, readable or not, in the order of the files. */
    public List<CaseFile> readAll() {
        return list().stream().map(this::tryRead).toList();
    }

    private CaseFile tryRead(Path file) {
        try {
            return new CaseFile(file, read(file), "");
        } catch (InputException e) {
            return new CaseFile(file, null, String.valueOf(e.getMessage()));
        }
    }

    /** Reads a case, or throws an error that names the field and the line. */
    public SavedCase read(Path file) {
        if (view.isFolder(file) && FileView.levels(folder(), file) == MAX_DEPTH) {
            throw new InputException(file + ": nested deeper than " + MAX_DEPTH + " folders, the limit for cases");
        }
        return parse(file, view.readStrictly(file).orElseThrow(() -> new InputException(file + ": no such case")));
    }

    private SavedCase parse(Path file, String text) {
        Tree root = Documents.versioned(file, text, VERSION).root();
        try {
            Documents.checkFields(root, FIELDS);
            Tree expect = root.child("expect").orElseThrow();
            Documents.checkFields(expect, Expectation.FIELDS);
            if (expect.value().isEmpty()) {
                throw new SyntaxException(expect.span().start(), "\"expect\" is empty, so the case could never fail");
            }
            HookEvent event = HookEvent.of(root.child("event").orElseThrow());
            if (expect.value().has("outcome") && !event.name().equals("PreToolUse")) {
                throw new SyntaxException(
                        expect.child("outcome").orElseThrow().span().start(),
                        "only PreToolUse has an \"outcome\"; expect a \"decision\" of " + event.name());
            }
            JsonNode json = Json.mapTexts(root.value(), this::expandPlaceholders);
            var trial = new Trial(
                    new HookEvent((ObjectNode) json.path("event")),
                    Json.texts(json.path("skills")),
                    located(root, "files", () -> Trial.files(json.path("files"))),
                    located(root, "answers", () -> CannedAnswers.of(json.path("answers"))));
            return new SavedCase(
                    file, json.path("name").asText(nameOf(file)), trial, new Expectation(json.path("expect")));
        } catch (SyntaxException e) {
            throw e.in(file, text);
        }
    }

    public static String nameOf(Path file) {
        return file.getFileName().toString().replaceFirst("\\.json$", "");
    }

    /** A file name for a new case that is neither on disk nor in {@code taken}. */
    public Path newFile(String name, Set<Path> taken) {
        String slug = Words.brief(name, 60)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "-")
                .replaceAll("^-|-$", "");
        return IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> folder().resolve((slug.isEmpty() ? "case" : slug) + (n == 1 ? "" : "-" + n) + ".json"))
                .filter(file ->
                        !taken.contains(file) && !view.isFile(file) && !Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
    }

    /** Puts a case into its file's draft, or refuses one that could never be run. */
    public void draft(Drafts.UndoStep step, SavedCase saved) {
        String text = text(saved, step.text(saved.file()).orElse("{}\n"));
        parse(saved.file(), text);
        step.write(saved.file(), text);
    }

    /** The case as text. Only the values that differ from the earlier text are changed. */
    public String text(SavedCase saved, String earlier) {
        Trial trial = saved.trial();
        ObjectNode json = Json.object().put("version", VERSION).put("name", saved.name());
        json.set("event", trial.event().input().deepCopy().without(List.of("transcript_path")));
        json.set("skills", Json.array(trial.skills()));
        trial.files().forEach(json.putObject("files")::put);
        json.set("answers", trial.answers().toJson());
        json.set("expect", saved.expect().json());
        return Documents.edit(saved.file(), earlier, start -> {
            Document document = start;
            for (Map.Entry<String, JsonNode> entry :
                    Json.mapTexts(json, this::withPlaceholders).properties()) {
                boolean empty =
                        entry.getValue().isContainerNode() && entry.getValue().isEmpty();
                document = empty
                        ? document.remove(Pointer.of(entry.getKey()))
                        : document.set(Pointer.of(entry.getKey()), entry.getValue());
            }
            return document;
        });
    }

    /** Replaces this machine's paths with placeholders. A literal placeholder is escaped with a second dollar sign. */
    private String withPlaceholders(String text) {
        return text.replaceAll("\\$\\{(PROJECT|HOME)}", "\\$$0")
                .replaceAll(Pattern.quote(places.project().toString()) + "(?![\\w.-])", "\\${PROJECT}")
                .replaceAll("(?<![\\w/])" + Pattern.quote(places.home().toString()) + "(?![\\w.-])", "\\${HOME}");
    }

    private String expandPlaceholders(String text) {
        return Pattern.compile("(\\$?)(\\$\\{(PROJECT|HOME)})")
                .matcher(text)
                .replaceAll(found -> !found.group(1).isEmpty()
                        ? "$2"
                        : Matcher.quoteReplacement(
                                (found.group(3).equals("HOME") ? places.home() : places.project()).toString()));
    }

    private static <T> T located(Tree root, String key, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw new SyntaxException(root.child(key).orElse(root).span().start(), String.valueOf(e.getMessage()));
        }
    }
}
