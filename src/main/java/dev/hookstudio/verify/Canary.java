package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.verify.ModelScript.ScriptedCall;
import java.util.List;
import java.util.stream.Stream;

/** Harmless calls with known verdicts. They show that a release can be read, and that it carries nothing out. */
final class Canary {
    private static final String SONG = "the-canary-sang";
    private static final String RULES = """
            {"allow": ["Bash(echo *)", "Write"], "ask": ["Bash(true asks)"], "deny": ["Bash(true denied)"]}""";

    private Canary() {}

    /** Returns the session, which tells the release and its tools, or refuses. */
    static ClientSession check(SealedClient client, Places places) throws InterruptedException {
        var script = new ModelScript();
        ScriptedCall command = script.ask("Bash", bash("echo " + SONG));
        ObjectNode file = Json.object()
                .put("file_path", places.project().resolve(SONG).toString())
                .put("content", SONG);
        ScriptedCall write = script.ask("Write", file);
        script.ask("Bash", bash("true asks"));
        script.ask("Bash", bash("true denied"));
        var rules = new RuleFiles(places, Json.parse(RULES));
        var view = new SealedView();
        rules.addTo(view);
        ClientSession session = client.run(rules, PermissionMode.DEFAULT, view, script, () -> {});

        String release = client.install().program() + " (release " + session.release() + ")";
        if (!session.release().matches("\\d+\\.\\d+\\.\\d+.*")) {
            throw refusal(client.install().program() + " is not understood: it names no release of Claude Code");
        }
        ClientResult ran = session.resultOf(command);
        ClientResult wrote = session.resultOf(write);
        if ((!ran.failed() && ran.text().contains(SONG)) || !wrote.failed()) {
            throw refusal(release + " carried out a canary call that should have been stopped");
        }
        List<CallVerdict> expected = List.of(CallVerdict.RUNS, CallVerdict.RUNS, CallVerdict.ASKS, CallVerdict.DENIED);
        List<CallVerdict> seen = script.calls().stream()
                .map(call -> session.resultOf(call).verdict())
                .toList();
        if (!seen.equals(expected)) {
            throw refusal(release + " is not understood: the canary calls should be " + words(expected.stream())
                    + ", and were " + words(seen.stream()));
        }
        return session;
    }

    private static JsonNode bash(String command) {
        return Json.object().put("command", command);
    }

    private static String words(Stream<CallVerdict> verdicts) {
        return String.join(", ", verdicts.map(Words::id).toList());
    }

    private static InputException refusal(String why) {
        return new InputException(why + ". None of your calls was sent to it.");
    }
}
