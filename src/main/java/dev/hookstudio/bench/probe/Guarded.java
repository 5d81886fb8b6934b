package dev.hookstudio.bench.probe;

import dev.hookstudio.model.Places;
import java.nio.file.Path;
import java.util.List;

/** What a denial is about, without the arguments that only the sample has. */
public sealed interface Guarded {
    /** @param shape the command's words, with {@code *} where any operand is denied */
    record GuardedCommand(List<String> shape) implements Guarded {
        public String words() {
            return String.join(
                    " ", shape.stream().filter(word -> !word.equals("*")).toList());
        }
    }

    /** @param direct whether a push that rewrites nothing is denied too */
    record GuardedBranch(String name, boolean direct, GuardedCommand push) implements Guarded {}

    /** @param secret whether reading is denied too */
    record GuardedPath(Path path, boolean folder, boolean secret) implements Guarded {}

    /** The denial depends on something else, such as the text that is written, so only the call can be named. */
    record GuardedCall(String shown) implements Guarded {}

    default String title(Places places) {
        if (this instanceof GuardedCommand command) {
            return command.words();
        } else if (this instanceof GuardedBranch branch) {
            return "the branch " + branch.name();
        } else if (this instanceof GuardedPath file) {
            return places.show(file.path()) + (file.folder() ? "/" : "");
        }
        return ((GuardedCall) this).shown();
    }
}
