package dev.hookstudio.lint.checks;

import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes to the statements that print a reason. */
public final class PrintEdits {
    private PrintEdits() {}

    /** Whether all that comes before an exit is text on stdout, where nobody looks for the reason of a block. */
    public static boolean explainsOnStdout(Exits exit) {
        return exit.printedBefore().stream().allMatch(Printed::isStdout)
                && Printed.replies(exit.printedBefore()).findAny().isEmpty()
                && exit.printedInBranch().stream().anyMatch(print -> print.output() instanceof Output.Message);
    }

    /** The edits that send the messages before an exit to stderr. Empty unless that can be done for all of them. */
    public static Optional<List<TextEdit>> toStderr(LocatedFact<Exits> exit) {
        List<Optional<TextEdit>> edits = exit.fact().printedInBranch().stream()
                .filter(print -> print.output() instanceof Output.Message)
                .map(print -> exit.script().facts().contains(print)
                        ? toStderr(print.span(), exit.script().text())
                        : Optional.<TextEdit>empty())
                .distinct()
                .toList();
        return edits.contains(Optional.<TextEdit>empty())
                ? Optional.empty()
                : Optional.of(edits.stream().flatMap(Optional::stream).toList());
    }

    /** Edits that do not overlap, as one. */
    public static TextEdit together(String text, Stream<TextEdit> edits) {
        String changed = text;
        for (TextEdit edit : edits.sorted(
                        Comparator.comparingInt(TextEdit::start).reversed())
                .toList()) {
            changed = edit.applyTo(changed);
        }
        return TextEdit.between(text, changed);
    }

    private static Optional<TextEdit> toStderr(Span span, String text) {
        String written = span.of(text);
        if (written.matches("(?s)(?:echo|printf) .*|cat")) {
            return Optional.of(TextEdit.insert(span.end(), " >&2"));
        }
        if (written.matches("(?s)print\\(.*\\)")
                && !written.contains("file=")
                && text.matches("(?sm).*^import (?:\\w+, *)*sys\\b.*")) {
            int end = span.start()
                    + written.substring(0, written.length() - 1).stripTrailing().length();
            String comma = "(,".indexOf(text.charAt(end - 1)) < 0 ? ", " : "";
            return Optional.of(TextEdit.insert(end, comma + "file=sys.stderr"));
        }
        String changed = written.replaceFirst("^console\\.(?:log|info)\\(", "console.error(")
                .replaceFirst("^(process|sys)\\.stdout\\.", "$1.stderr.");
        return changed.equals(written) ? Optional.empty() : Optional.of(TextEdit.replace(span, changed));
    }
}
