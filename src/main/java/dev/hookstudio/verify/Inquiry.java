package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.verify.ModelScript.ScriptedCall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls of one session: puts each in a form that Claude Code will judge, and reads what it made of them. */
final class Inquiry {
    private static final String EMPTY_NOTEBOOK = """
            {"cells": [{"id": "a", "cell_type": "markdown", "metadata": {}, "source": ""}],
             "metadata": {}, "nbformat": 4, "nbformat_minor": 5}""";

    /** A call, and the {@code cd} that led to its folder, if one had to. */
    private record Question(ScriptedCall call, @Nullable ScriptedCall move) {}

    private final RuleFiles rules;
    private final PermissionMode mode;
    private final SealedView view = new SealedView();
    private final ModelScript script = new ModelScript();
    private final NamedPaths paths;
    private final Map<HookEvent, Question> questions = new LinkedHashMap<>();
    private final Set<Path> read = new HashSet<>();
    private Path folder;
    private @Nullable ScriptedCall move;

    Inquiry(RuleFiles rules, PermissionMode mode, List<Path> otherFolders, List<HookEvent> events) {
        this.rules = rules;
        this.mode = mode;
        this.paths = new NamedPaths(rules.places());
        this.folder = rules.places().project();
        rules.addTo(view);
        otherFolders.forEach(view::outline);
        events.forEach(this::add);
    }

    /** @param tools those that the release has when no rule takes any away */
    Map<HookEvent, ClientAnswer> ask(SealedClient client, List<String> tools, Runnable onAnswer)
            throws InterruptedException {
        ClientSession session = client.run(rules, mode, view, script, onAnswer);
        Map<HookEvent, ClientAnswer> answers = new LinkedHashMap<>();
        questions.forEach((event, question) -> answers.put(event, answer(question, session, tools)));
        return answers;
    }

    private void add(HookEvent event) {
        Path cwd = paths.folderOf(event);
        if (!cwd.equals(folder)) {
            folder = cwd;
            view.addFolder(cwd);
            String cd = "cd " + Words.shellQuoted(cwd.toString()) + " && echo " + script.password();
            move = script.prepare("Bash", Json.object().put("command", cd));
        }
        paths.in(event).forEach(view::outline);
        String tool = event.tool().equals("Task") ? "Agent" : event.tool();
        questions.put(event, new Question(script.ask(tool, inputFor(event)), move));
    }

    /** An edit that does not fit its file gets an error and no verdict, so it is fitted to the file in the view. */
    private JsonNode inputFor(HookEvent event) {
        ObjectNode input = event.toolInput() instanceof ObjectNode own ? own.deepCopy() : Json.object();
        Path file = paths.fileOf(event).orElse(null);
        if (file == null || !Words.isOneOf(event.tool(), "Write Edit NotebookEdit")) {
            return input;
        }
        if (event.tool().equals("Edit")) {
            input.put("old_string", view.text(file)).put("new_string", "\n" + view.text(file) + "\n");
        } else if (event.tool().equals("NotebookEdit") && file.toString().endsWith(".ipynb")) {
            view.addFile(file, EMPTY_NOTEBOOK);
            input.put("cell_id", "a");
        }
        // So does a change to a file that was not read first.
        if ((Files.exists(file) || !view.text(file).isEmpty()) && read.add(file)) {
            script.prepare("Read", Json.object().put("file_path", file.toString()));
        }
        return input;
    }

    private ClientAnswer answer(Question question, ClientSession session, List<String> tools) {
        ClientResult result = session.resultOf(question.call());
        String tool = question.call().tool();
        if (!session.mode().equals(mode.id())) {
            return ClientAnswer.none("it would not start in " + mode.id() + " mode");
        }
        // The list of tools calls Agent by its older name.
        if (result.lacksTool() && (McpStandIn.offers(tool) || tools.contains(tool.equals("Agent") ? "Task" : tool))) {
            return new ClientAnswer(CallVerdict.DENIED, "");
        }
        if (question.move() != null && !session.resultOf(question.move()).text().equals(script.password())) {
            return ClientAnswer.none("it would not change to the call's folder");
        }
        if (result.verdict() == CallVerdict.UNKNOWN) {
            return ClientAnswer.none("it said only: " + Words.brief(result.text(), 200));
        }
        boolean unsettled = result.verdict() == CallVerdict.ASKS
                || (result.verdict() == CallVerdict.DENIED && mode == PermissionMode.DONT_ASK);
        return unsettled && tool.equals("Bash") && rules.enableOwnSandbox()
                ? ClientAnswer.none("its own sandbox may run the call unasked, and cannot start in the studio's")
                : new ClientAnswer(result.verdict(), "");
    }
}
