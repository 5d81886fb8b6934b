package dev.hookstudio.ui.common.trace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.inspect.ObservedActivity;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.dispatch.Stdout;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Focus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.jspecify.annotations.Nullable;

/** Everything about one handler's run, a tab for each part. */
final class RunDetails extends TabPane {
    private static final int MAX_NAMES = 200;

    private final Places places;
    private final Map<Tab, Runnable> fillers = new HashMap<>();
    private final Tab stdout = tab("stdout");
    private final Tab stderr = tab("stderr");
    private final Tab stdin = tab("stdin");
    private final Tab reply = tab("Reply");
    private final Tab request = tab("Run as");
    private final Tab files = tab("Files");
    private final Tab footprint = tab("Footprint");

    private @Nullable Invocation live;
    private boolean liveHasOutput;

    RunDetails(Places places) {
        this.places = places;
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        getStyleClass().add(Styles.DENSE);
        getSelectionModel().selectedItemProperty().subscribe((old, now) -> fill());
    }

    void show(HookEvent event, HandlerRun run) {
        Execution execution =
                requireNonNullElse(run.execution(), Execution.without(Execution.Ending.UNANSWERED, "", ""));
        Execution.Evidence evidence = execution.evidence();
        String nothing = run.reply() == null ? "The handler did not run." : "Nothing was written.";
        live = null;
        output(execution.stdout(), execution.stderr(), nothing, false);
        fillers.put(stdin, () -> viewer(stdin).show(Json.pretty(event.input()), Language.JSON));
        showLazily(reply, nothing, () -> describeReply(event, run), Language.PLAIN);
        showLazily(request, nothing, () -> request(evidence), Language.PLAIN);
        String unchanged = evidence.watched() ? "No file was changed." : "Changes cannot be followed in this mode.";
        showLazily(files, run.reply() == null ? nothing : unchanged, () -> changes(evidence), Language.DIFF);
        String untouched = run.reply() == null ? nothing : "It touched nothing.";
        showLazily(footprint, untouched, () -> footprint(run, evidence), Language.PLAIN);
        count(files, "Files", evidence.changes().size() + (evidence.envFile().isEmpty() ? 0 : 1));
        // Do not switch tabs while the user is reading one.
        if (!Focus.isIn(this)) {
            Tab ofCommand =
                    !execution.stdout().isEmpty() ? stdout : !changes(evidence).isEmpty() ? files : reply;
            Tab withoutStderr = run.handler().type().asksModel() ? request : ofCommand;
            getSelectionModel().select(execution.stderr().isEmpty() ? withoutStderr : stderr);
        }
        fill();
    }

    /** Shows the output of a handler that still runs. */
    void showLive(Invocation invocation) {
        boolean same = invocation.equals(live);
        live = invocation;
        getTabs().forEach(tab -> showLazily(tab, "The handler still runs.", () -> "", Language.PLAIN));
        output(invocation.stdout().text(), invocation.stderr().text(), "Nothing yet.", same);
        if (!(same && liveHasOutput) && !Focus.isIn(this)) {
            boolean onlyStderr =
                    invocation.stdout().total() == 0 && invocation.stderr().total() > 0;
            getSelectionModel().select(onlyStderr ? stderr : stdout);
        }
        liveHasOutput = invocation.stdout().total() + invocation.stderr().total() > 0;
        fill();
    }

    private void output(String out, String err, String nothing, boolean continued) {
        fillers.put(stdout, () -> viewer(stdout).whenEmpty(nothing).showOutput(out, continued));
        fillers.put(stderr, () -> viewer(stderr).whenEmpty(nothing).showOutput(err, continued));
        count(stdout, "stdout", out.lines().limit(999).count());
        count(stderr, "stderr", err.lines().limit(999).count());
    }

    /** A tab's text is only worked out once the tab is selected. */
    private void showLazily(Tab tab, String whenEmpty, Supplier<String> text, Language language) {
        fillers.put(tab, () -> viewer(tab).whenEmpty(whenEmpty).show(text.get(), language));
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
        String exit = run.exitCode()
                .map(code -> "Exit " + code + ". " + (code == 2 ? spec.blockText() : "") + "\n")
                .orElse("");
        if (run.handler().type().asksModel()) {
            return "The model's verdict: " + out.text() + "\nEffect: " + answer.effect();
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
        return exit + shape + "\nEffect: " + answer.effect()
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

    private static void count(Tab tab, String name, long number) {
        tab.setText(number == 0 ? name : name + " " + number);
    }

    private void fill() {
        fillers.getOrDefault(getSelectionModel().getSelectedItem(), () -> {}).run();
    }

    private static TextViewer viewer(Tab tab) {
        if (tab.getContent() == null) {
            tab.setContent(new TextViewer(tab.getUserData() + " text"));
        }
        return (TextViewer) tab.getContent();
    }

    private Tab tab(String name) {
        var tab = new Tab(name);
        tab.setUserData(name);
        getTabs().add(tab);
        return tab;
    }
}
