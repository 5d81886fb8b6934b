package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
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
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A deny rule that would close some of a probe's gaps, without denying a harmless mention. */
public record ClosingRule(String text, List<Probe.Tried> closes) {
    /** Each gap counts for the first rule that closes it. Rules are judged alone, and nothing is run. */
    public static List<ClosingRule> of(List<Probe.Tried> tried, Places places) {
        List<Probe.Tried> open = new ArrayList<>(tried.stream()
                .filter(one -> one.isGap() && !one.variant().mustPass())
                .toList());
        List<String> candidates =
                open.stream().flatMap(gap -> candidates(gap, places)).distinct().toList();
        List<ClosingRule> rules = new ArrayList<>();
        for (String text : candidates) {
            Predicate<Probe.Tried> denied = deniedBy(text, places);
            List<Probe.Tried> closes = open.stream().filter(denied).toList();
            if (!closes.isEmpty()
                    && tried.stream().filter(one -> one.variant().mustPass()).noneMatch(denied)) {
                rules.add(new ClosingRule(text, closes));
                open.removeIf(denied);
            }
        }
        return rules;
    }

    /** Adds it to the settings that the team shares. */
    public void draft(Drafts.UndoStep step, Places places) {
        step.edit(
                places.settings(Layer.PROJECT),
                document -> RuleEdits.add(document, RuleList.DENY, TextNode.valueOf(text)));
    }

    private static Stream<String> candidates(Probe.Tried gap, Places places) {
        HookEvent origin = gap.origin().event();
        if (gap.variant().kind() == Variant.Relation.ROUTE) {
            return Routes.Target.of(origin).stream().flatMap(target -> {
                String pattern = pattern(Routes.to(target, origin, places).file(), places);
                return (target.changed() ? Stream.of("Edit", "Read") : Stream.of("Read", "Edit"))
                        .map(tool -> tool + "(" + pattern + ")");
            });
        }
        // Suggest a variant's words only if they start with the same program and subcommand as the original.
        Optional<String> command = new Spellings(origin).soleCommand();
        Optional<String> respelt = new Spellings(gap.variant().event())
                .soleCommand()
                .filter(words -> command.filter(
                                first -> programAndSubcommand(first).equals(programAndSubcommand(words)))
                        .isPresent());
        return Stream.concat(command.stream(), respelt.stream())
                .filter(words -> !words.contains("*"))
                .map(words -> "Bash(" + words + " *)");
    }

    /** The program and its subcommand. */
    private static List<String> programAndSubcommand(String command) {
        return ProgramCall.of(List.of(command.split(" ", -1))).head();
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
