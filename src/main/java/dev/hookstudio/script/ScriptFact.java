package dev.hookstudio.script;

import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a piece of code is seen to do. */
public sealed interface ScriptFact {
    /** Its position in {@link ScriptFacts#text}. */
    Span span();

    /** A program that is started by name. Wrappers and launchers on the way each count; shell builtins do not. */
    record StartsProgram(String name, Span span) implements ScriptFact {}

    /**
     * A script that is started. It need not exist.
     *
     * @param name its file name, which is often known when its folder is not
     * @param file null if it is unknown
     * @param interpreter the program that reads it, such as {@code python3}; empty if the file is started itself
     * @param relative whether it is found from the working folder, which is taken to be the project at first
     */
    record StartsScript(String name, @Nullable Path file, String interpreter, boolean relative, Span span)
            implements ScriptFact {}

    /**
     * A file that is sourced, imported or required. Installed packages are left out.
     *
     * @param file null if it is unknown; it need not exist
     */
    record LoadsFile(@Nullable Path file, Span span) implements ScriptFact {}

    /**
     * A file that is sourced by a relative path, with no check that it exists. The working folder is assumed to be the
     * project.
     */
    record SourcesRelative(Path file, Span span) implements ScriptFact {}

    /** A file that the code fails without. A module's name may lack its extension. */
    record NeedsFile(Path file, Span span) implements ScriptFact {}

    /** A variable of the environment that is read before any code of the handler has assigned it. */
    record ReadsVariable(String name, Need use, Span span) implements ScriptFact {
        /** It is optional where it is tested or has a default. */
        public enum Need {
            NEEDED,
            OPTIONAL,
            UNREACHED
        }
    }

    /** A read whose name is computed, or of the environment as a whole. */
    record ReadsUnknownVariable(Span span) implements ScriptFact {}

    /** Code that reads, or may read, the handler's stdin. */
    record TakesInput(Span span) implements ScriptFact {}

    /** A missing argument or an unset variable that is used as data. */
    record ExpectsInput(String name, Span span) implements ScriptFact {}

    /**
     * A field of the event that is read.
     *
     * @param path its names, joined by dots
     * @param choice the expression in which it is one of several alternatives, or else its own span
     * @param span its last name
     */
    record ReadsField(String path, Span choice, Span span) implements ScriptFact {}

    /**
     * A field of the event that is compared with plain text.
     *
     * @param whole false if the text is only looked for in the field
     */
    record Compares(String path, boolean whole, String text, Span span) implements ScriptFact {}

    /** Output that reaches Claude Code. */
    record Prints(Channel channel, Output output, Reachability reach, Span span) implements ScriptFact {
        /** The handler's own two streams. */
        public enum Channel {
            STDOUT,
            STDERR
        }
    }

    /**
     * An exit of the handler with a known code.
     *
     * @param digits where the code is written; null if it is implied or written elsewhere
     * @param printedInBranch what its branch has printed
     * @param printedBefore everything that may have been printed before it
     */
    record Exits(
            int code,
            @Nullable Span digits,
            Reachability reach,
            List<Prints> printedInBranch,
            List<Prints> printedBefore,
            Span span)
            implements ScriptFact {}

    /** A reachable command. Unknown parts of its words are shown as "…". */
    record Runs(List<ExpandedWord> words, Reachability reach, Span span) implements ScriptFact {
        /** One word, after expansion. */
        public record ExpandedWord(String text, Span span) {}

        public boolean has(String word) {
            return words.stream().anyMatch(one -> one.text().equals(word));
        }
    }

    /** An expansion outside quotes, which the shell splits at spaces. */
    record SplitsVariable(String name, Span span) implements ScriptFact {}

    /** Syntax that only bash has, in code that {@code /bin/sh} runs. */
    record NeedsBash(String syntax, Span span) implements ScriptFact {}

    /** The event is passed on by an {@code echo} that may expand its backslashes. */
    record EchoesEvent(Span span) implements ScriptFact {}

    /** {@code /dev/tty} is opened. */
    record OpensTerminal(Reachability reach, Span span) implements ScriptFact {}

    /**
     * One of the handler's own streams is opened by a name such as {@code /dev/stdin}.
     *
     * @param descriptor 0, 1 or 2
     */
    record OpensStream(String name, int descriptor, Span span) implements ScriptFact {}

    /**
     * Code that certainly reads the handler's stdin, and leaves nothing of the event there.
     *
     * @param again whether earlier code has already done so
     */
    record DrainsInput(boolean again, Span span) implements ScriptFact {}

    /** A field of the event is tested for how it begins. */
    record TestsStart(String path, String start, Span span) implements ScriptFact {}

    /** A test that looks at a part of the command only, and is the last before the handler approves the call. */
    record ApprovesByPart(Span span) implements ScriptFact {}

    /** An exit of the handler whose code could not be worked out. */
    record ComputesExit(Span span) implements ScriptFact {}

    /** A field of the event is split at spaces, by a shell or by xargs. */
    record SplitsField(String path, Span span) implements ScriptFact {}

    /**
     * A pipeline whose last program only shortens or copies the output, and without pipefail gives it its status.
     *
     * @param command its first command
     * @param tested whether the code goes on to test that status; if not, the handler prints the output
     */
    record LosesStatus(String command, String filter, boolean tested, Span span) implements ScriptFact {}

    /** The first syntax error. */
    record BreaksSyntax(ScriptLanguage language, Span span) implements ScriptFact {}
}
