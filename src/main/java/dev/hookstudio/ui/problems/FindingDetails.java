package dev.hookstudio.ui.problems;

import atlantafx.base.theme.Styles;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.checks.settings.UnreadableFile;
import dev.hookstudio.model.Places;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected finding with its explanation and fix. The controls are reused, to keep focus and scroll position. */
final class FindingDetails extends BorderPane {
    private final Label place = Ui.label("", "muted", "mono");
    private final Label fixTitle = Ui.text("", "strong");
    private final Label effect = Ui.text("");
    private final Label checkId = Ui.label("", "heading");
    private final Label explanation = Ui.text("", "muted");
    private final TextViewer preview =
            Ui.styled(new TextViewer("Fix preview").whenEmpty("Working out the change…"), "framed");
    private final HBox warning = Tone.UNKNOWN.banner(effect);
    private final Button apply;
    private final Button ignore;
    private final Button stopIgnoring;

    FindingDetails(Context context, ProblemsViewModel model, Runnable openSource) {
        Consumer<Consumer<Finding>> withFinding =
                action -> model.selected.get().ifPresent(one -> action.accept(one.finding()));
        apply = Ui.button("Apply fix", Feather.TOOL, model::applyFix, Styles.ACCENT);
        ignore = Ui.button(
                "Ignore…",
                () -> withFinding.accept(finding -> context.dialogs()
                        .ask(
                                "Ignore this finding",
                                "Say why, for your teammates. It is kept under .hook-studio.",
                                "",
                                "Ignore",
                                reason -> model.ignore(finding, reason))));
        stopIgnoring = Ui.button("Stop ignoring", () -> withFinding.accept(model::stopIgnoring));
        setMinSize(0, 0);
        setCenter(Ui.styled(
                Layouts.column(
                        place,
                        Layouts.row(apply, Ui.button("Open source", openSource), ignore, stopIgnoring),
                        fixTitle,
                        Layouts.grow(preview),
                        warning,
                        checkId,
                        explanation),
                "padded"));
        Listeners.watch(
                model.selected,
                selected ->
                        selected.ifPresent(one -> describe(one, context.studio().places())));
        Listeners.watch(model.preview, diff -> preview.show(diff, Language.DIFF));
    }

    private void describe(ProblemsViewModel.ListedFinding listed, Places places) {
        Finding finding = listed.finding();
        Fix fix = finding.fix();
        setTop(Tone.of(finding.severity()).banner(Ui.text(finding.message(), "strong")));
        place.setText(places.show(finding.file()) + ":" + finding.line() + ":" + finding.column());
        checkId.setText(finding.id());
        explanation.setText(finding.check().info().explanation().replace("`", ""));
        Layouts.show(ignore, !listed.ignored() && !(finding.check() instanceof UnreadableFile));
        Layouts.show(stopIgnoring, listed.ignored());
        Stream.of(apply, fixTitle, preview).forEach(part -> Layouts.show(part, fix != null));
        Layouts.show(warning, fix != null && !fix.effect().isEmpty());
        if (fix != null) {
            fixTitle.setText(fix.title());
            effect.setText("Changes behaviour: " + fix.effect());
        }
    }
}
