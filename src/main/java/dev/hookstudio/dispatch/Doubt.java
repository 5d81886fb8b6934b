package dev.hookstudio.dispatch;

import dev.hookstudio.model.Withheld;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A reason why Claude Code might do otherwise than a trace says. */
public sealed interface Doubt {
    /** The cause, as a sentence without its full stop. */
    String why();

    /** A handler in the background, or on an event like Notification, cannot change a decision. */
    default boolean bearsOnDecision() {
        return about().filter(run -> !run.canDecide()).isEmpty();
    }

    /** The run that is in doubt, if it is about one. */
    default Optional<HandlerRun> about() {
        if (this instanceof Missed missed) {
            return Optional.of(missed.run());
        }
        if (this instanceof NotFound notFound) {
            return Optional.of(notFound.run());
        }
        return this instanceof Unanswered open ? Optional.of(open.run()) : Optional.empty();
    }

    /** The same doubt, with the function applied to its run. */
    default Doubt withRun(UnaryOperator<HandlerRun> change) {
        if (this instanceof Missed missed) {
            return new Missed(change.apply(missed.run()), missed.what());
        }
        if (this instanceof NotFound notFound) {
            return new NotFound(change.apply(notFound.run()), notFound.program());
        }
        return this instanceof Unanswered open ? new Unanswered(change.apply(open.run())) : this;
    }

    /** A handler needs a model, a server, a network or a sandbox that it was not given. */
    record Unanswered(HandlerRun run) implements Doubt {
        @Override
        public String why() {
            return run.handler().mention() + " gave no answer";
        }
    }

    /** The sandbox kept something from a handler. */
    record Missed(HandlerRun run, Withheld what) implements Doubt {
        @Override
        public String why() {
            return "the sandbox kept " + what.describe() + " from "
                    + run.handler().mention();
        }
    }

    /** A handler wanted a program that is not on the studio's PATH, and may be on Claude Code's. */
    record NotFound(HandlerRun run, String program) implements Doubt {
        @Override
        public String why() {
            return run.handler().mention() + " did not find " + program + " on the studio's PATH";
        }
    }

    /** A file, folder or plugin that the studio could not read, and Claude Code may. */
    record Unread(String why) implements Doubt {}
}
