package dev.hookstudio.ui.common.trace;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Handler;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.MissingScript;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.verify.AskClaudeBar;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A result as one column: the verdict, the reason, the deciding handler, then the others. Bench and Replay share it. */
public final class TracePane extends BorderPane {
    public static final double STALE_OPACITY = 0.45;

    private final Context context;
    private final TraceViewModel model;
    private final VBox notice = new VBox();
    private final VBox findings = new VBox();
    private final VBox rewrite = new VBox();
    private final VBox summary = new VBox();
    private final GrantOffers grants;
    private final AskClaudeBar askClaude;
    private final Node askLink;
    private final HandlerRuns handlers;
    private final ScrollPane scroll = Layouts.scroll(new Region());

    /** The action runs the trace's event again, after a grant. */
    public TracePane(Context context, Runnable runAgain) {
        this.context = context;
        this.model = new TraceViewModel(context.studio(), () -> getScene() != null);
        this.grants = new GrantOffers(context.studio(), runAgain);
        this.askClaude = new AskClaudeBar(context);
        this.askLink = askClaude.detachLink();
        this.handlers = new HandlerRuns(context, model);
        var column = new VBox(notice, summary, Layouts.grow(handlers)) {
            /** Fills the pane, and scrolls if that is too low. Fit-to-height would not allow for wrapped text. */
            @Override
            protected double computePrefHeight(double width) {
                return Math.max(
                        super.computePrefHeight(width),
                        Math.floor(scroll.getViewportBounds().getHeight()));
            }
        };
        scroll.setContent(column);
        scroll.viewportBoundsProperty().subscribe((old, now) -> Platform.runLater(column::requestLayout));
        model.notes.subscribe((old, now) -> showNotes(now));
        setMinSize(0, 0);
    }

    /** Offers "Run this handler alone". */
    public void onRunAlone(Consumer<Handler> action) {
        handlers.onRunAlone(action);
    }

    /** Puts strips above the verdict. */
    public void setNotice(Node... strips) {
        if (!notice.getChildren().equals(List.of(strips))) {
            notice.getChildren().setAll(strips);
        }
    }

    /** Fades the verdict. The output stays readable, because the user needs it to fix the script. */
    public void setStale(boolean stale) {
        summary.setOpacity(stale ? STALE_OPACITY : 1);
    }

    /** F4. False if no handler is shown. */
    public boolean openSource() {
        return model.openSource(context.navigator()::openSource);
    }

    /** Opens the current source of a handler, which may come from an older version of the settings. */
    public void openEntry(Handler handler) {
        model.openEntry(handler, context.navigator()::openSource);
    }

    /** Whether the open handler is the user's own choice. */
    public boolean isPicked() {
        return model.isPicked();
    }

    /** Shows something else in the trace's place, such as why there is none. */
    public void showInstead(Node node) {
        model.clear();
        setCenter(node);
    }

    /** Shows something until the next trace, and remembers which handler the user had opened. */
    public void showMeanwhile(Node node) {
        setCenter(node);
    }

    /** The preferred handler, if any, is opened instead of the deciding or failing one. Notes go below the reason. */
    public void show(Trace shown, @Nullable Handler preferred, Node... notes) {
        model.show(shown, preferred);
        grants.show(shown.withheld());
        askClaude.offer(shown);
        Focus.keep(this, () -> {
            summary.getChildren().setAll(verdict(shown), reasons(shown), askClaude);
            summary.getChildren().addAll(grants, findings, rewrite);
            summary.getChildren().addAll(notes);
            handlers.show(shown);
            setCenter(scroll);
        });
        if (!model.isPicked()) {
            scroll.setVvalue(0);
        }
    }

    private static Node verdict(Trace shown) {
        Tone tone = Tone.of(shown);
        String headline = TraceViewModel.headline(shown);
        Label verdict = Ui.named(Ui.styled(tone.text(Words.printable(headline)), "verdict"), "Verdict");
        verdict.setAccessibleText(shown.verdict());
        Label rest = Ui.hiddenIfEmpty(Ui.text(
                Words.printable(shown.verdict().substring(headline.length()).strip())));
        // The deciding handler's line has its own time, which is often the same.
        boolean said =
                shown.millis() == shown.decidingRun().map(HandlerRun::millis).orElse(0L);
        Label time = Layouts.keepWidth(Ui.muted(said ? "" : shown.millis() + " ms"));
        return tone.banner(new VBox(2, verdict, rest), Layouts.spacer(), time);
    }

    private void showNotes(TraceViewModel.TraceNotes notes) {
        findings.getChildren()
                .setAll(notes.findings().stream().map(this::banner).toList());
        rewrite.getChildren().clear();
        if (notes.rewrite() != null) {
            TextViewer diff = new TextViewer("Rewritten input").show(notes.rewrite(), Language.DIFF);
            diff.setMinHeight(110);
            rewrite.getChildren()
                    .addAll(Ui.label("The input becomes", "muted", "padded"), diff.whenEmpty("The same as before."));
        }
    }

    private Node banner(Finding finding) {
        // Name the handler, because the verdict above may be about another one.
        String whose = finding.handler() == null ? "" : finding.handler().shortName() + ": ";
        HBox banner = Tone.UNKNOWN.banner(Ui.text(Words.printable(whose + finding.message())));
        if (finding.fix() != null) {
            Button fix = Ui.button(finding.fix().title(), () -> model.fix(finding), Styles.SMALL);
            banner.getChildren()
                    .addAll(Layouts.spacer(), Ui.withTooltip(fix, finding.fix().described()));
        }
        MissingScript.offer(context, finding).ifPresent(banner.getChildren()::add);
        return banner;
    }

    /** The deciding rule, and who is told what. A row that would say "nothing" is left out. */
    private Node reasons(Trace shown) {
        GridPane grid = Ui.styled(Forms.form(), "padded");
        addTexts(grid, "Claude sees", TraceViewModel.claudeSees(shown));
        addTexts(grid, "The user sees", shown.toUser());
        addTexts(grid, "On a later turn", shown.later());
        shown.ruling().map(Ruling::rule).ifPresent(rule -> {
            Hyperlink link = context.sourceLink(rule.source().file(), rule.line());
            link.setPadding(Insets.EMPTY);
            Forms.addRow(grid, "The rule is in", Ui.named(link, "Deciding rule"));
        });
        if (shown.ruling().isPresent()) {
            Forms.addRow(grid, "Second opinion", askLink);
        }
        Forms.alignTop(grid);
        Layouts.show(grid, grid.getRowCount() > 0);
        return grid;
    }

    private static void addTexts(GridPane grid, String name, List<String> texts) {
        String joined = texts.stream().map(text -> Words.brief(text, 600)).collect(joining("\n"));
        if (!texts.isEmpty()) {
            Forms.addRow(grid, name, Ui.text(Words.printable(joined)));
        }
    }
}
