package dev.hookstudio.ui.problems;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.fix.SafeFixes;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** What "Apply safe fixes" would do and what it would leave, before it does it. */
final class SafeFixesDialog {
    private static final int LISTED = 50;

    private SafeFixesDialog() {}

    static void show(Context context, SafeFixes fixes, Runnable apply) {
        Places places = context.studio().places();
        Map<Boolean, List<Finding>> byHarmless = fixes.made().stream()
                .collect(Collectors.partitioningBy(
                        finding -> requireNonNull(finding.fix()).effect().isEmpty()));
        VBox sections = Layouts.column();
        sections.getChildren()
                .addAll(section(
                        "Change what the hooks do", byHarmless.getOrDefault(false, List.of()), Fix::effect, places));
        sections.getChildren()
                .addAll(section("Change no behaviour", byHarmless.getOrDefault(true, List.of()), fix -> "", places));
        sections.getChildren().addAll(section("Left for you", fixes.left(), SafeFixesDialog::whyLeft, places));
        ScrollPane scroll = Layouts.scroll(sections);
        scroll.setPrefViewportHeight(420);
        Button accept = Ui.named(
                context.dialogs().action("Apply " + fixes.made().size() + " as drafts", apply, Styles.ACCENT),
                "Apply fixes");
        accept.setDisable(fixes.made().isEmpty());
        context.dialogs().show("Safe fixes", 880, scroll, accept);
    }

    private static List<Node> section(String title, List<Finding> findings, Function<Fix, String> note, Places places) {
        List<Node> rows = new ArrayList<>();
        if (!findings.isEmpty()) {
            rows.add(Ui.label(title + " (" + findings.size() + ")", "strong"));
        }
        for (Finding finding : findings.subList(0, Math.min(LISTED, findings.size()))) {
            Fix fix = requireNonNull(finding.fix());
            rows.add(new VBox(
                    Ui.text(Words.printable((fix.title() + ". " + note.apply(fix)).strip())),
                    Ui.text(
                            Words.printable(places.show(finding.file())) + ":" + finding.line() + "  " + finding.id(),
                            "muted",
                            "mono")));
        }
        if (findings.size() > LISTED) {
            rows.add(Ui.text("And " + (findings.size() - LISTED) + " more.", "muted"));
        }
        return rows;
    }

    private static String whyLeft(Fix fix) {
        return switch (fix.safety()) {
            case GUESSED -> "Only you know whether that was meant.";
            case FOREIGN -> "The file belongs to an administrator or to a plugin's author.";
            case CERTAIN -> "The file cannot be changed safely there.";
        };
    }
}
