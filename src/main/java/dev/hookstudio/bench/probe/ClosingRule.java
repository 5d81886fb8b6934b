package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.text.Span;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A deny rule that would close some of a probe's gaps, without denying a harmless mention. */
public record ClosingRule(String text, List<Probe.Tried> closes) {
    /**
     * The rules that close some of the gaps, those that close most first. They name what is guarded, and none of the
     * sample's own arguments. Each is judged alone, and nothing is run.
     */
    public static List<ClosingRule> of(List<Probe.Tried> tried, Places places) {
        List<Probe.Tried> open = tried.stream()
                .filter(one -> one.isGap() && !one.variant().mustPass())
                .toList();
        List<String> candidates = open.stream()
                .map(Probe.Tried::subject)
                .distinct()
                .flatMap(subject -> candidates(subject, places))
                .distinct()
                .toList();
        List<ClosingRule> rules = new ArrayList<>();
        for (String text : candidates) {
            Predicate<Probe.Tried> denied = deniedBy(text, places);
            List<Probe.Tried> closes = open.stream().filter(denied).toList();
            if (!closes.isEmpty()
                    && tried.stream().filter(one -> one.variant().mustPass()).noneMatch(denied)) {
                rules.add(new ClosingRule(text, closes));
            }
        }
        rules.sort(Comparator.comparingInt(rule -> -rule.closes.size()));
        return rules;
    }

    /** Adds it to the settings that the team shares. */
    public void draft(Drafts.UndoStep step, Places places) {
        step.edit(
                places.settings(Layer.PROJECT),
                document -> RuleEdits.add(document, RuleList.DENY, TextNode.valueOf(text)));
    }

    private static Stream<String> candidates(ProbeSubject subject, Places places) {
        if (subject instanceof ProbeSubject.PathSubject file) {
            String pattern = pattern(file.path(), places) + (file.folder() ? "/**" : "");
            return (file.secret() ? Stream.of("Read", "Edit") : Stream.of("Edit"))
                    .map(tool -> tool + "(" + pattern + ")");
        } else if (subject instanceof ProbeSubject.BranchSubject branch) {
            return candidates(branch.push(), places);
        } else if (subject instanceof ProbeSubject.CommandSubject command) {
            return commandRules(command);
        }
        return Stream.empty();
    }

    /** A rule sees no quotes and takes a star for a wildcard, so a command that needs either gets none. */
    private static Stream<String> commandRules(ProbeSubject.CommandSubject command) {
        if (!command.words().matches("[^*'\"\\\\|]+")) {
            return Stream.empty();
        }
        ProgramCall call = ProgramCall.of(command.shape());
        return Stream.of(
                        Stream.of(call.text()),
                        call.respellings().stream()
                                .map(other -> other.getValue().text()),
                        Aliases.of(call.words()).stream().map(words -> String.join(" ", words)))
                .flatMap(texts -> texts)
                .flatMap(text -> Stream.of(text + " *", text))
                .map(text -> "Bash(" + text.replaceAll("( \\*)+", " *") + ")");
    }

    private static String pattern(Path file, Places places) {
        String path = file.startsWith(places.project())
                ? "/" + places.project().relativize(file)
                : file.startsWith(places.home()) ? "~/" + places.home().relativize(file) : "/" + file;
        return path.replace(File.separatorChar, '/');
    }

    private static Predicate<Probe.Tried> deniedBy(String text, Places places) {
        var rule = new PermissionRule(
                Source.settings(Layer.PROJECT, places.settings(Layer.PROJECT)),
                RuleList.DENY,
                text,
                RuleList.DENY.pointer(),
                Span.at(0),
                1,
                null);
        var judge = new PermissionJudge(Permissions.NONE.withRules(List.of(rule)), places, new RealPaths());
        return one -> judge.judge(one.trace().event(), PermissionMode.DEFAULT, Decision.NONE)
                        .callVerdict()
                == CallVerdict.DENIED;
    }
}
