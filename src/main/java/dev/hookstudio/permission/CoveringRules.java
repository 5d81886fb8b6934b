package dev.hookstudio.permission;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.shell.ShellCommand;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds every rule that matches a call, whether or not it is the one that decides. Not for several threads. */
public final class CoveringRules {
    private final Places places;
    private final Workspace workspace;
    private final RuleLookup lookup;
    private final List<PermissionRule> exceptions;
    private final IdentityHashMap<PermissionRule, RuleIndex> indexes = new IdentityHashMap<>();
    private final Map<String, String> longestWords = new HashMap<>();

    public CoveringRules(Permissions permissions, Places places, UnaryOperator<Path> realPath) {
        this.places = places;
        workspace = new Workspace(permissions, places, realPath);
        lookup = new RuleLookup(permissions.rules());
        exceptions =
                permissions.rules().stream().filter(WiderRules::isException).toList();
    }

    /** Of the repeats in one list, it returns the first. A rule need match only one command of a line. */
    public List<PermissionRule> of(HookEvent event) {
        ToolCall call = ToolCall.of(event, workspace);
        Optional<BashLine> line =
                call.tool().equals("Bash") ? Optional.of(new BashLine(call, workspace)) : Optional.empty();
        List<String> spellings = line.map(CoveringRules::spellings).orElse(List.of());
        Stream<String> keys = Stream.of(
                        RuleLookup.toolKeys(call.tool()),
                        RuleLookup.hostKeys(call.host()),
                        Stream.ofNullable(call.file()).flatMap(CoveringRules::keysOf),
                        spellings.stream().flatMap(RuleLookup::commandKeys),
                        line.stream()
                                .flatMap(BashLine::files)
                                .flatMap(file -> file.places().stream())
                                .flatMap(CoveringRules::keysOf))
                .flatMap(some -> some);
        return lookup.find(keys)
                .filter(parsed -> mayMatch(parsed, spellings))
                .map(RuleLookup.ParsedRule::rule)
                .filter(rule -> matches(rule, call)
                        || line.filter(bash -> matches(rule, bash)).isPresent())
                .toList();
    }

    /** The lookup finds every rule that begins with a star. Most lack a word of the line, which is quick to see. */
    private boolean mayMatch(RuleLookup.ParsedRule parsed, List<String> spellings) {
        if (!(parsed.form() instanceof RuleForm.Commands commands)) {
            return true;
        }
        String word = longestWords.computeIfAbsent(
                commands.pattern().stem(),
                stem -> Stream.of(stem.split("[^\\w-]+"))
                        .max(Comparator.comparingInt(String::length))
                        .orElse(""));
        return spellings.stream().anyMatch(spelling -> spelling.contains(word));
    }

    private boolean matches(PermissionRule rule, ToolCall call) {
        RuleIndex alone = indexOf(rule);
        Workspace.Location file = call.file();
        return alone.tool(call.tool()) != null
                || alone.input(call) != null
                || call.pathRule(alone) != null
                || (rule.list() == RuleList.DENY
                        && file != null
                        && alone.read(file, call.workingFolder(), false) != null);
    }

    private boolean matches(PermissionRule rule, BashLine line) {
        RuleIndex alone = indexOf(rule);
        if (rule.list() == RuleList.ALLOW) {
            return new BashAllowance(line, alone, false, false, false).hasRule()
                    || line.files()
                            .filter(file -> file.redirected() && file.access().writes())
                            .flatMap(file -> file.places().stream())
                            .anyMatch(place -> alone.edit(place, line.workingFolder, false) != null);
        }
        return BashRestrictions.onCommand(line, alone)
                .or(() -> BashRestrictions.onPipeline(line, alone))
                .or(() -> rule.list() == RuleList.DENY
                        ? BashRestrictions.onExactLine(line, alone).or(() -> BashRestrictions.onFile(line, alone))
                        : Optional.empty())
                .isPresent();
    }

    /** The rule alone, with the {@code !} rules that follow it. */
    private RuleIndex indexOf(PermissionRule rule) {
        return indexes.computeIfAbsent(rule, any -> {
            Stream<PermissionRule> later = exceptions.stream()
                    .filter(other -> other.source().equals(rule.source())
                            && other.span().start() > rule.span().start());
            return new RuleIndex(
                    rule.list(), Stream.concat(Stream.of(rule), later).toList(), places);
        });
    }

    private static Stream<String> keysOf(Workspace.Location file) {
        return file.spellings().stream().flatMap(RuleLookup::pathKeys);
    }

    private static List<String> spellings(BashLine line) {
        Stream<String> spellings = line.commands.stream()
                .flatMap(command -> Stream.concat(
                        command.layers().stream(),
                        ShellCommand.layers(command.written().words(), wrapper -> true).stream()))
                .filter(words -> !words.isEmpty())
                .flatMap(BashRestrictions::spellings);
        return Stream.concat(spellings, Stream.of(line.shell.text())).distinct().toList();
    }
}
