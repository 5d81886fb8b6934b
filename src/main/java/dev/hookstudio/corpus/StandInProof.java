package dev.hookstudio.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.share.MaskedEvent;
import dev.hookstudio.share.SpelledWords;
import dev.hookstudio.text.Json;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Finds the form of an event that tells the least, and that hooks and rules still answer as they do the real one. */
final class StandInProof {
    /** Enough to find a few words among thousands. When they are spent, the best form so far is taken. */
    private static final int MAX_RUNS_A_SEARCH = 60;

    /** An event as the corpus may hold it, and its answer. */
    record ProvenEvent(ObjectNode json, HookAnswer answer) {}

    private final RepositoryHooks hooks;
    /** Many events have the same stand-ins. */
    private final Map<UUID, HookAnswer> answers = new ConcurrentHashMap<>();

    StandInProof(RepositoryHooks hooks) {
        this.hooks = hooks;
    }

    /** Empty if only text that must not be shared gets the real answer. */
    Optional<ProvenEvent> of(ObjectNode real, MaskedEvent masked) throws InterruptedException {
        ObjectNode plain = masked.withStandIns();
        HookAnswer wanted = plain.equals(real) ? answer(plain) : hooks.answer(real);
        Optional<ObjectNode> form =
                answer(plain).isLike(wanted) ? Optional.of(plain) : withWordsThatMatter(masked, wanted);
        return form.isEmpty() ? Optional.empty() : Optional.of(new ProvenEvent(form.get(), wanted));
    }

    /**
     * Starts with every word either spelled or made up. Then it hides the words that do not matter, and of the rest
     * makes up those whose shape is enough.
     */
    private Optional<ObjectNode> withWordsThatMatter(MaskedEvent masked, HookAnswer wanted)
            throws InterruptedException {
        SpelledWords spelled = hooks.spelled(wanted);
        List<String> words = masked.hiddenWords();
        List<String> known = words.stream()
                .map(word -> MadeUpWords.like(word, spelled.knownIn(word)))
                .toList();
        List<String> madeUp = words.stream()
                .map(word -> MadeUpWords.like(word, " ".repeat(word.length())))
                .toList();
        var revealed = new BitSet();
        revealed.set(0, words.size());
        if (!answer(masked.revealing(revealed, known::get)).isLike(wanted)) {
            return Optional.empty();
        }
        new WordSearch(some -> masked.revealing(some, known::get), wanted).shrink(revealed);

        var kept = new BitSet();
        revealed.stream().filter(at -> !known.get(at).equals(madeUp.get(at))).forEach(kept::set);
        Function<BitSet, ObjectNode> keeping =
                some -> masked.revealing(revealed, at -> (some.get(at) ? known : madeUp).get(at));
        new WordSearch(keeping, wanted).shrink(kept);
        return Optional.of(keeping.apply(kept));
    }

    HookAnswer answer(ObjectNode event) throws InterruptedException {
        UUID key = UUID.nameUUIDFromBytes(Json.bytes(event));
        HookAnswer answer = answers.get(key);
        if (answer == null) {
            answer = hooks.answer(event);
            answers.put(key, answer);
        }
        return answer;
    }

    /** Drops words from a set for as long as the answer stays: all at once, then by halves. */
    private final class WordSearch {
        private final Function<BitSet, ObjectNode> eventWith;
        private final HookAnswer wanted;
        private int runs;

        WordSearch(Function<BitSet, ObjectNode> eventWith, HookAnswer wanted) {
            this.eventWith = eventWith;
            this.wanted = wanted;
        }

        void shrink(BitSet words) throws InterruptedException {
            shrink(words, words.stream().boxed().toList());
        }

        private void shrink(BitSet words, List<Integer> candidates) throws InterruptedException {
            if (candidates.isEmpty() || runs++ >= MAX_RUNS_A_SEARCH) {
                return;
            }
            candidates.forEach(words::clear);
            if (answer(eventWith.apply(words)).isLike(wanted)) {
                return;
            }
            candidates.forEach(words::set);
            if (candidates.size() > 1) {
                shrink(words, candidates.subList(0, candidates.size() / 2));
                shrink(words, candidates.subList(candidates.size() / 2, candidates.size()));
            }
        }
    }
}
