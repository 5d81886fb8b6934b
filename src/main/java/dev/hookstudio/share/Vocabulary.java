package dev.hookstudio.share;

import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The lists of harmless words in {@code vocabulary.txt}, which says what each is for. */
enum Vocabulary {
    WORDS,
    ENGLISH,
    WEAK_PASSWORDS,
    SHELLS,
    PRINTERS,
    KEYWORDS,
    WITH_TARGETS,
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
            .map(row -> List.of(row.split(" ")))
            .filter(row -> row.get(0).equals(Words.id(this).replace('_', '-')))
            .flatMap(row -> row.stream().skip(1))
            .collect(Collectors.toUnmodifiableSet());

    boolean has(String word) {
        return words.contains(word);
    }
}
