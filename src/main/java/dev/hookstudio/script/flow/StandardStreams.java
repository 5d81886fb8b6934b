package dev.hookstudio.script.flow;

import dev.hookstudio.script.ScriptFact.Prints.Channel;
import org.jspecify.annotations.Nullable;

/**
 * Where the stdin, stdout and stderr of a piece of code are connected.
 *
 * @param input the text on its stdin
 * @param handlerStdin whether its stdin is the handler's
 * @param setsExitCode whether its exit code becomes the handler's
 */
public record StandardStreams(String input, boolean handlerStdin, Sink out, Sink err, boolean setsExitCode) {
    static final StandardStreams HANDLER =
            new StandardStreams(TextGaps.EVENT, true, new Sink(Channel.STDOUT), new Sink(Channel.STDERR), true);

    /** One of the handler's streams, or else a pipe, a substitution or a file. */
    public static final class Sink {
        private final @Nullable Channel channel;
        private @Nullable String text;

        Sink(@Nullable Channel channel) {
            this.channel = channel;
        }

        public static Sink pipe() {
            return new Sink(null);
        }

        public @Nullable Channel channel() {
            return channel;
        }

        /** Adds output. A fallback after a field of the event, as in {@code jq … || echo ""}, is ignored. */
        void write(String more, boolean unconditional) {
            if (text == null) {
                text = unconditional || TextGaps.hasInput(more) ? more : PartialText.GAP;
            } else if (!text.equals(more)
                    && (unconditional || TextGaps.field(text).isEmpty() || more.contains(PartialText.GAP))) {
                text = TextGaps.derived(text + more);
            }
        }

        public String text() {
            return text == null ? PartialText.GAP : text;
        }
    }

    public StandardStreams from(String text) {
        return new StandardStreams(text, false, out, err, setsExitCode);
    }

    public StandardStreams to(int descriptor, Sink sink) {
        return new StandardStreams(
                input, handlerStdin, descriptor == 1 ? sink : out, descriptor == 2 ? sink : err, setsExitCode);
    }

    public StandardStreams keepingExitCodeIf(boolean keeps) {
        return new StandardStreams(input, handlerStdin, out, err, setsExitCode && keeps);
    }
}
