package dev.hookstudio.share;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.loads.HandlerFilesReader;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words that a project's hooks and rules spell out, in any case. Whoever can read those knows them already. */
public final class SpelledWords {
    /** A shorter piece would be found in any random text. */
    private static final int MIN_PIECE = 3;

    private static final int MAX_PIECE = 40;
    /** Such as the "rf" of an {@code rm -rf} in quotes, which a regex need not spell. */
    private static final Pattern TOO_SHORT_TO_TELL = Pattern.compile("[A-Za-z\\p{Punct}\\s]{1,3}");

    private final Configuration config;
    private final Predicate<Path> readable;
    private final Set<String> words;

    private SpelledWords(Configuration config, Predicate<Path> readable, Set<String> words) {
        this.config = config;
        this.readable = readable;
        this.words = words;
    }

    /**
     * Reads the handlers, their scripts and the rules.
     *
     * @param readable the files that the readers of the shared text can read too
     */
    public static SpelledWords of(Configuration config, Predicate<Path> readable) {
        var spelled = new SpelledWords(config, readable, new HashSet<>());
        var reader = new HandlerFilesReader(config.view(), Map.of(), spelled::mayRead);
        for (HookFile file : config.files()) {
            if (readable.test(file.path())) {
                file.handlers().forEach(handler -> {
                    // As a value, a text has lost the escapes that it has in the file.
                    spelled.add(handler.matcher() + " " + handler.text("if") + " " + handler.target());
                    // Not its data: a file that it only names may be its log.
                    spelled.addFiles(reader.of(handler).scripts());
                });
                file.setting("permissions").forEach(list -> Json.texts(list).forEach(spelled::add));
            }
        }
        return spelled;
    }

    /** What the tracked hooks and rules spell, and the tracked files that say how a project is run, such as a Makefile. */
    static SpelledWords ofTracked(Configuration config, Set<String> tracked) {
        Path project = config.places().project();
        Predicate<Path> isTracked = file -> file.startsWith(project)
                && tracked.contains(project.relativize(file).toString().replace(File.separatorChar, '/'));
        return of(config, isTracked)
                .and(tracked.stream()
                        .filter(path -> Vocabulary.TASK_FILES.has(FileNames.baseName(path)))
                        .map(project::resolve)
                        .toList());
    }

    /** Whether any version spells a word. Reading takes time, so it waits for the first question. */
    static Predicate<String> inAny(List<Configuration> versions, Function<Configuration, SpelledWords> read) {
        Map<Integer, SpelledWords> spelled = new ConcurrentHashMap<>();
        return word -> IntStream.range(0, versions.size())
                .anyMatch(at -> spelled.computeIfAbsent(at, key -> read.apply(versions.get(at)))
                        .has(word));
    }

    /** These words, and those of more files, such as the lists that a hook was seen to read. */
    public SpelledWords and(Collection<Path> files) {
        var more = new SpelledWords(config, readable, new HashSet<>(words));
        more.addFiles(files);
        return more;
    }

    public boolean has(String word) {
        return words.contains(word.toLowerCase(Locale.ROOT));
    }

    /**
     * The chars of a word that may be kept: all, or the pieces that are spelled, such as the {@code AKIA} of a key.
     * The others are blanks.
     */
    public String knownIn(String word) {
        if (isKnown(word)
                || TOO_SHORT_TO_TELL.matcher(word).matches()
                || List.of(LocalPaths.PROJECT, LocalPaths.HOME).contains(word)) {
            return word;
        }
        var known = new StringBuilder();
        while (known.length() < word.length()) {
            int start = known.length();
            int end = Math.min(word.length(), start + MAX_PIECE);
            while (end - start >= MIN_PIECE && !isKnown(word.substring(start, end))) {
                end--;
            }
            known.append(end - start >= MIN_PIECE ? word.substring(start, end) : " ");
        }
        return known.toString();
    }

    private boolean isKnown(String word) {
        return has(word) || Vocabulary.KEY_PREFIXES.has(word) || Vocabulary.NAMES.has(word);
    }

    private void addFiles(Collection<Path> files) {
        files.forEach(file -> read(file).ifPresent(this::add));
    }

    private boolean mayRead(Path file) {
        return readable.test(file) && !Secrets.isSecretFile(file.toString());
    }

    private Optional<String> read(Path file) {
        try {
            return mayRead(file) ? config.view().read(file) : Optional.empty();
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }

    /** A regex spells "drop" as {@code \bdrop} or {@code [Dd]rop}, and "secret" as {@code secrets?}. */
    private void add(String text) {
        String bare = text.replaceAll("\\\\[A-Za-z]", " ").replaceAll("\\[(\\p{L})(?i:\\1)]", "$1");
        Stream.of(text, bare, bare.replaceAll("\\p{L}\\?", ""))
                .flatMap(form -> MaskedText.wordsIn(form.toLowerCase(Locale.ROOT)).stream())
                .forEach(words::add);
    }
}
