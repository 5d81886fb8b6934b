package dev.hookstudio.ui.common.trace;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.bench.inspect.ObservedActivity;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.dispatch.Stdout;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One handler's run on three pages: what it wrote, what it was given, and all else. */
final class RunDetails extends VBox {
    private static final int MAX_NAMES = 200;
    private static final double MIN_HEIGHT = 190;

    private enum DetailPage {
        OUTPUT,
        INPUT,
        DETAILS
    }

    private final Places places;
    private final ObjectProperty<DetailPage> page = new SimpleObjectProperty<>(DetailPage.OUTPUT);
    private final OutputView output = new OutputView();
    private final TextViewer text = new TextViewer("Handler details");
    private final BorderPane body = new BorderPane();
    private Runnable render = () -> {};

    /** The tools stand beside the choice of page. */
    RunDetails(Places places, Node... tools) {
        this.places = places;
        HBox bar = Ui.styled(Layouts.row(Choices.segments(page, Ui::title), Layouts.spacer()), "run-pages");
        bar.getChildren().addAll(tools);
        getChildren().addAll(bar, Layouts.grow(body));
        setMinHeight(MIN_HEIGHT);
        setPrefHeight(MIN_HEIGHT);
        body.setMinSize(0, 0);
        page.subscribe((old, now) -> render.run());
    }

    void show(HookEvent event, HandlerRun run) {
        // A page's text is only worked out once the page is chosen.
        render = () -> body.setCenter(
                switch (page.get()) {
                    case OUTPUT -> outputOf(run);
                    case INPUT -> text.show(Json.pretty(event.input()), Language.JSON);
                    case DETAILS -> text.show(describe(event, run), Language.PLAIN);
                });
        render.run();
    }

    private Node outputOf(HandlerRun run) {
        Execution execution = run.execution();
        if (execution == null || run.reply() == null) {
            return output.show(
                    "", "", "", "It did not run. " + Words.brief(run.why(), 400).replaceAll("\\.$", "") + ".");
        }
        return output.show(
                execution.stdout(),
                execution.stderr(),
                changes(execution.evidence()),
                ("Nothing on stdout or stderr. " + execution.note()).strip());
    }

    private String describe(HookEvent event, HandlerRun run) {
        Execution execution = run.execution();
        if (execution == null) {
            return section("Why it was skipped", run.why());
        }
        Execution.Evidence evidence = execution.evidence();
        String files = evidence.watched() ? "No file was changed." : "Changes cannot be followed in this mode.";
        boolean ran = run.reply() != null;
        return section("Why it was chosen", run.choice() + ". " + execution.note())
                + section("How its reply was read", describeReply(event, run))
                + section("Files", ran && changes(evidence).isEmpty() ? files : "")
                + section("Footprint", ran ? footprint(run, evidence) : "")
                + section("Run as", request(evidence));
    }

    private static String section(String title, String text) {
        return text.isBlank() ? "" : title.toUpperCase(Locale.ROOT) + "\n" + text.strip() + "\n\n";
    }

    private static String request(Execution.Evidence evidence) {
        return evidence.request()
                + evidence.environment().entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + variable.getValue())
                        .collect(joining("\n", evidence.environment().isEmpty() ? "" : "\n\nEnvironment\n", ""));
    }

    private static String describeReply(HookEvent event, HandlerRun run) {
        Reply answer = run.reply();
        if (answer == null) {
            return "";
        }
        EventSpec spec = Catalogue.get(event.name());
        Stdout out = answer.stdout();
        String exit = run.exitedWith(2) ? "Exit 2: " + spec.blockText() + "\n" : "";
        if (run.handler().type().asksModel()) {
            return "The model's verdict: " + out.text();
        }
        String shape = switch (out.shape()) {
            case EMPTY ->
                answer.result() == Reply.Result.TIMEOUT
                        ? "It was killed at its timeout, and its output is thrown away."
                        : "There is no reply on stdout.";
            case PLAIN ->
                "stdout is plain text, which "
                        + (spec.has(EventSpec.Trait.STDOUT_IS_CONTEXT)
                                ? "goes to Claude on exit 0."
                                : "is ignored on " + spec.name() + ".");
            case VALID -> "stdout is a valid JSON reply.";
            case FAILED -> "The whole reply is discarded: " + out.problem() + ".";
        };
        return exit
                + shape
                + ReplySchema.readings(out.json(), spec).stream()
                        .map(field -> "\n\n" + field.field() + " = " + field.value() + "\n    " + field.meaning())
                        .collect(joining());
    }

    private String footprint(HandlerRun run, Execution.Evidence evidence) {
        boolean unwatched = run.reply() != null && evidence.footprint() == null;
        return (unwatched ? "This handler was not watched, so what it started, read and contacted is unknown.\n" : "")
                + ObservedActivity.of(List.of(evidence), places).describe(places, MAX_NAMES);
    }

    private static String changes(Execution.Evidence evidence) {
        return (evidence.envFile().isEmpty() ? "" : "@@ written to CLAUDE_ENV_FILE\n" + evidence.envFile() + "\n")
                + evidence.changes().stream()
                        .map(change -> "@@ " + change.kind() + " " + change.path() + "\n" + change.diff() + "\n")
                        .collect(joining("\n"));
    }
}
