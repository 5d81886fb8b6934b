package dev.hookstudio.share;

import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lists of harmless words in {@code vocabulary.txt}, which says what each is for. */
enum Vocabulary {
    WORDS,
    ENGLISH,
    WEAK_PASSWORDS,
    SHELLS,
    PRINTERS,
    KEYWORDS,
    WITH_TARGETS,
    BEFORE_NAMES,
    TASK_FILES,
    OPTIONS,
    BEFORE_PASSWORDS,
    NAMES,
    EXTENSIONS,
    SCHEMES,
    KEY_PREFIXES,
    EVENT_NAMES,
    INPUT_NAMES,
    PATH_FIELDS,
    KEYS;

    @SuppressWarnings("ImmutableEnumChecker") // The set is unmodifiable.
    private final Set<String> words = Resources.rows(Vocabulary.class, "vocabulary.txt")
            .filter(row -> row.startsWith(Words.id(this).replace('_', '-') + " "))
            .flatMap(row -> Stream.of(row.split(" ")).skip(1))
            .collect(Collectors.toUnmodifiableSet());

    boolean has(String word) {
        return words.contains(word);
    }
}
