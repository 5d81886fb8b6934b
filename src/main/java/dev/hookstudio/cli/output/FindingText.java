package dev.hookstudio.cli.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.config.FileView;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.settings.UnreadableFile;
import dev.hookstudio.model.Places;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Findings as lines of text. */
public final class FindingText {
    /** The most of a source line that is shown on each side of the caret. */
    private static final int EXCERPT_CHARS = 80;

    private static final int MASKED_CHARS = 4_000;

    private FindingText() {}

    public static String report(Linter.Report report, FileView view) {
        Map<Path, Lines> texts = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (Finding finding : report.findings()) {
            lines.add(view.places().show(finding.file()) + ":" + finding.line() + ":" + finding.column() + ": "
                    + Words.id(finding.severity()) + ": " + finding.message().replace('\n', ' ') + " ["
                    + finding.id() + "]");
            if (!(finding.check() instanceof UnreadableFile)) {
                lines.add(excerpt(
                        finding,
                        texts.computeIfAbsent(
                                finding.file(),
                                file -> new Lines(view.read(file).orElse("")))));
            }
            Fix fix = finding.fix();
            if (fix != null) {
                lines.add((fix.certain() ? "  With --fix: " : "  Suggested: ") + fix.described());
            }
            lines.add("");
        }
        String counts = Stream.of(Severity.values())
                .map(severity -> Words.count(report.count(severity), Words.id(severity)))
                .collect(joining(", "));
        lines.add((report.findings().isEmpty() ? "No problems found" : counts)
                + (report.ignored().isEmpty() ? "." : "; " + report.ignored().size() + " ignored."));
        return String.join("\n", lines);
    }

    public static String fixed(Finding finding, Places places) {
        return "Fixed " + places.show(finding.file()) + ":" + finding.line() + " [" + finding.id() + "]: "
                + requireNonNull(finding.fix()).described();
    }

    /** A workflow command of GitHub Actions. */
    public static String annotation(Finding finding, Path root, Places places, Shareable shareable) {
        String level = finding.severity() == Severity.HINT ? "notice" : Words.id(finding.severity());
        String path = finding.file().startsWith(root)
                ? root.relativize(finding.file()).toString().replace(File.separatorChar, '/')
                : places.show(finding.file());
        String file = escaped(path).replace(":", "%3A").replace(",", "%2C");
        return "::" + level + " file=" + file + ",line=" + finding.line() + ",col=" + finding.column() + ",title="
                + finding.id() + "::" + escaped(shareable.text(finding.message()));
    }

    private static String escaped(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String excerpt(Finding finding, Lines lines) {
        String written = lines.text(finding.line());
        int column = Math.min(finding.column() - 1, written.length());
        // Secrets are masked before the line is cut, since a part of one would not be recognised.
        int from = Math.max(0, column - MASKED_CHARS);
        String line =
                RuleSecrets.maskInJson(written.substring(from, Math.min(written.length(), column + MASKED_CHARS)));
        int at =
                Math.min(RuleSecrets.maskInJson(written.substring(from, column)).length(), line.length());
        String before = (at > EXCERPT_CHARS ? "…" : "") + line.substring(Math.max(0, at - EXCERPT_CHARS), at);
        String rest = line.substring(at, Math.min(line.length(), at + EXCERPT_CHARS))
                + (line.length() > at + EXCERPT_CHARS ? "…" : "");
        String number = "  " + finding.line();
        // Tabs stay tabs, and CJK takes two cells, so that the caret stands under its char.
        String pad = before.replaceAll("[\\p{IsHan}\\p{IsHangul}\\p{IsHiragana}\\p{IsKatakana}]", "  ")
                .replaceAll("[^\\t]", " ");
        return number + " | " + before + rest + "\n" + " ".repeat(number.length()) + " | " + pad + "^";
    }
}
