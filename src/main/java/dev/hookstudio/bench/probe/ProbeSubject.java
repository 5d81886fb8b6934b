package dev.hookstudio.bench.probe;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Protection.Guarded;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a denial is about, without the arguments that only the sample has. */
public sealed interface ProbeSubject {
    String title(Places places);

    /** The protection of the same thing, if it can have one. */
    Optional<Protection> protection(Places places);

    /** A command. Its shape is its words, with {@code *} where any operand is denied. */
    record CommandSubject(List<String> shape) implements ProbeSubject {
        String words() {
            return shape.stream().filter(word -> !word.equals("*")).collect(joining(" "));
        }

        @Override
        public String title(Places places) {
            return words();
        }

        @Override
        public Optional<Protection> protection(Places places) {
            return Optional.of(Protection.of(Guarded.COMMAND, words()));
        }
    }

    /** A branch. It is {@code direct} if a push that rewrites nothing is denied too. */
    record BranchSubject(String name, boolean direct, CommandSubject push) implements ProbeSubject {
        @Override
        public String title(Places places) {
            return "the branch " + name;
        }

        @Override
        public Optional<Protection> protection(Places places) {
            return Optional.of(Protection.of(Guarded.BRANCH, name).withStrict(direct));
        }
    }

    /** A file or a folder. It is {@code secret} if reading is denied too. */
    record PathSubject(Path path, boolean folder, boolean secret) implements ProbeSubject {
        @Override
        public String title(Places places) {
            return places.show(path) + (folder ? "/" : "");
        }

        @Override
        public Optional<Protection> protection(Places places) {
            return Optional.of(Protection.of(Guarded.PATH, title(places)).withStrict(secret));
        }
    }

    /** The denial depends on something else, such as the text that is written, so only the call can be named. */
    record CallSubject(String shown) implements ProbeSubject {
        @Override
        public String title(Places places) {
            return shown;
        }

        @Override
        public Optional<Protection> protection(Places places) {
            return Optional.empty();
        }
    }
}
