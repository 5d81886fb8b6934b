package dev.hookstudio.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.protect.Protections;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The guide's opening: the protections, deny rules and denied cases, each said once. */
record Restrictions(Configuration config, List<Handler> running, Shareable shareable) {
    private static final String TITLE = "What Claude cannot do here";
    /** The guide's examples have the rest. */
    private static final int MAX_CASES = 10;

    Page.Summary summary(List<SavedCase> denied) {
        List<Page.Line> lines = new ArrayList<>();
        // A protection brings rules and cases of its own, which would only repeat it.
        Set<String> ownRules = new HashSet<>();
        Set<Path> ownCases = new HashSet<>();
        for (ProtectionFile list : ProtectionFile.all(config.view()).stream()
                .filter(this::isEnforced)
                .toList()) {
            var protections = new Protections(list, config.places());
            try {
                for (Protection protection : list.read(config.view())) {
                    lines.add(line(protection));
                    ownRules.addAll(protections.rules(protection));
                    protections.cases(protection).all().forEach(saved -> ownCases.add(saved.file()));
                }
            } catch (InputException unreadable) {
                lines.add(new Page.Line(config.places().show(list.path()), "this list of protections cannot be read."));
            }
        }
        config.effective().permissions().rules().stream()
                .filter(rule -> rule.list() == RuleList.DENY && rule.isActive() && !ownRules.contains(rule.text()))
                .map(this::line)
                .distinct()
                .forEach(lines::add);
        lines.addAll(lines(denied.stream()
                .filter(saved -> saved.trial().event().name().equals("PreToolUse") && !ownCases.contains(saved.file()))
                .toList()));
        String text = lines.isEmpty()
                ? "No protection, deny rule or saved case names anything. A hook may still stop a call."
                : "From the protections, the deny rules and the saved cases. A hook may stop more than this.";
        return new Page.Summary(TITLE, text, lines);
    }

    /** A list protects nothing unless a handler that runs is given it, in its command or in its script. */
    private boolean isEnforced(ProtectionFile list) {
        String name = "/" + list.path().getFileName();
        return running.stream()
                .filter(handler -> handler.layer() == list.settings().layer())
                .filter(handler -> handler.firesOn().equals("PreToolUse") && !handler.isAsync())
                .anyMatch(handler -> handler.target().contains(name) || scriptNames(handler, name));
    }

    private boolean scriptNames(Handler handler, String name) {
        try {
            return ScriptReader.ofCommands(config.places()).of(handler).called().stream()
                    .flatMap(file -> config.view().read(file).stream())
                    .flatMap(String::lines)
                    .anyMatch(line -> line.contains(name) && !line.strip().startsWith("#"));
        } catch (InputException unreadable) {
            return false;
        }
    }

    private Page.Line line(Protection protection) {
        String action = switch (protection.kind()) {
            case COMMAND -> "Run ";
            case PATH -> protection.strict() ? "Read or change " : "Change ";
            case BRANCH -> protection.strict() ? "Commit or push to the branch " : "Rewrite or delete the branch ";
        };
        String message = protection.message();
        List<String> subjects = protection.subjects();
        if (protection.kind() == Protection.Guarded.COMMAND) {
            Shareable masker = shareable.forProtections();
            List<HookEvent> calls = subjects.stream().map(Restrictions::bash).toList();
            subjects = calls.stream().map(masker::subject).distinct().toList();
            // The message may repeat a value that is hidden in the command.
            for (HookEvent call : calls) {
                message = masker.reply(message, call);
            }
        }
        String except = protection.except().isEmpty() ? "" : ", except for " + String.join(", ", protection.except());
        return new Page.Line(
                action + String.join(", ", subjects),
                ((protection.ask() ? "asks first" : "denied") + except + ". " + message).strip());
    }

    private Page.Line line(PermissionRule rule) {
        return new Page.Line(
                shareable.rule(rule), "denied by a rule in " + rule.source().title() + ".");
    }

    private List<Page.Line> lines(List<SavedCase> denied) {
        Shareable masker = shareable.forCases();
        List<Page.Line> lines =
                denied.stream().map(saved -> line(saved, masker)).distinct().toList();
        int more = lines.size() - MAX_CASES;
        return more <= 0
                ? lines
                : Stream.concat(
                                lines.stream().limit(MAX_CASES),
                                Stream.of(new Page.Line(Words.count(more, "more call"), "see the examples below.")))
                        .toList();
    }

    private static Page.Line line(SavedCase saved, Shareable masker) {
        HookEvent call = masker.event(saved.trial().event());
        String mode = saved.expect().outcome().isPresent() ? call.text(Trial.MODE) : "";
        return new Page.Line(
                Words.brief(call.tool() + " " + call.subject(), 120),
                "a saved case expects it to be denied" + (mode.isEmpty() ? "" : " in the mode " + mode) + ".");
    }

    private static HookEvent bash(String command) {
        ObjectNode input = Json.object().put("hook_event_name", "PreToolUse").put("tool_name", "Bash");
        input.putObject("tool_input").put("command", command);
        return new HookEvent(input);
    }
}
