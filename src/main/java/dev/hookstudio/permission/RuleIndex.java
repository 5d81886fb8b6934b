package dev.hookstudio.permission;

import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one list, grouped by what they can match. If several match, the one from the highest layer is returned.
 */
final class RuleIndex {
    private record TextRule(PermissionRule rule, Predicate<String> test) {}

    private record FieldRule(String field, TextRule value) {}

    /** @param base null for the working folder, which differs from call to call */
    private record PathRule(
            PermissionRule rule,
            RuleForm.Paths form,
            @Nullable List<String> base) {
        boolean covers(List<String> names, Workspace.Location workingFolder, boolean folderItself) {
            return form.pattern().covers(names, base == null ? workingFolder.names() : base, folderItself);
        }
    }

    private final RuleList list;
    private final Map<String, PermissionRule> tools = new HashMap<>();
    private final List<TextRule> toolGlobs = new ArrayList<>();
    private final List<TextRule> hosts = new ArrayList<>();
    private final Map<String, List<FieldRule>> fields = new HashMap<>();
    private final Map<String, PermissionRule> unobserved = new HashMap<>();
    private final Map<String, PermissionRule> lines = new HashMap<>();
    private final Map<String, List<TextRule>> byProgram = new HashMap<>();
    private final List<TextRule> anyProgram = new ArrayList<>();
    private final List<PathRule> reads = new ArrayList<>();
    private final List<PathRule> edits = new ArrayList<>();

    RuleIndex(RuleList list, List<PermissionRule> rules, Places places) {
        this.list = list;
        for (PermissionRule rule : rules) {
            if (rule.isActive() && rule.list() == list) {
                add(rule, RuleForm.parse(list, rule.text()), places);
            }
        }
    }

    /** The folder that a path pattern starts from; empty for the working folder. */
    static Optional<Path> base(PathPattern pattern, Source source, Places places) {
        return switch (pattern.anchor()) {
            case ROOT -> Optional.ofNullable(places.project().getRoot());
            case HOME -> Optional.of(places.home());
            case SETTINGS -> Optional.of(source.layer() == Layer.USER ? places.configDir() : places.project());
            case WORKING_FOLDER -> Optional.empty();
        };
    }

    private void add(PermissionRule rule, RuleForm form, Places places) {
        if (form instanceof RuleForm.ToolNames named) {
            if (named.glob().contains("*")) {
                toolGlobs.add(new TextRule(rule, Wildcard.of(named.glob())));
            } else {
                tools.putIfAbsent(named.glob(), rule);
            }
        } else if (form instanceof RuleForm.Commands commands) {
            addCommand(rule, commands.pattern());
        } else if (form instanceof RuleForm.Paths paths) {
            Optional<Path> base = base(paths.pattern(), rule.source(), places);
            (paths.edit() ? edits : reads)
                    .add(new PathRule(rule, paths, base.map(PathPattern::names).orElse(null)));
        } else if (form instanceof RuleForm.Hosts host) {
            hosts.add(new TextRule(rule, host::covers));
        } else if (form instanceof RuleForm.FieldValue value) {
            fields.computeIfAbsent(value.tool(), tool -> new ArrayList<>())
                    .add(new FieldRule(value.field(), new TextRule(rule, Wildcard.of(value.glob()))));
        } else if (form instanceof RuleForm.Unstudied other) {
            unobserved.putIfAbsent(other.tool(), rule);
        }
    }

    private void addCommand(PermissionRule rule, CommandPattern pattern) {
        var command = new TextRule(rule, pattern::covers);
        String program = CommandPattern.firstWord(pattern.stem());
        if (pattern.isExact()) {
            lines.putIfAbsent(pattern.stem(), rule);
        }
        if (program.contains("*")) {
            anyProgram.add(command);
            byProgram.values().forEach(rules -> rules.add(command));
        } else {
            byProgram
                    .computeIfAbsent(program, name -> new ArrayList<>(anyProgram))
                    .add(command);
        }
    }

    @Nullable
    PermissionRule tool(String tool) {
        PermissionRule exact = tools.get(tool);
        return exact != null ? exact : first(toolGlobs, tool);
    }

    /** A rule about the call's host or one of its fields. */
    @Nullable
    PermissionRule input(ToolCall call) {
        for (FieldRule rule : fields.getOrDefault(call.tool(), List.of())) {
            if (call.field(rule.field()).filter(rule.value().test()).isPresent()) {
                return rule.value().rule();
            }
        }
        return call.host().isEmpty() ? null : first(hosts, call.host());
    }

    @Nullable
    PermissionRule unobserved(String tool) {
        return unobserved.get(tool);
    }

    /** A rule that is equal to the whole command line. */
    @Nullable
    PermissionRule line(String line) {
        return lines.get(line.strip());
    }

    boolean hasReadRules() {
        return !reads.isEmpty();
    }

    /** Whether any rule starts with this program or with a wildcard. */
    boolean hasRulesFor(String program) {
        return !anyProgram.isEmpty() || byProgram.containsKey(CommandPattern.firstWord(program));
    }

    @Nullable
    PermissionRule command(String form) {
        return first(byProgram.getOrDefault(CommandPattern.firstWord(form), anyProgram), form);
    }

    @Nullable
    PermissionRule read(Workspace.Location file, Workspace.Location workingFolder, boolean folderItself) {
        return path(reads, file, workingFolder, folderItself);
    }

    @Nullable
    PermissionRule edit(Workspace.Location file, Workspace.Location workingFolder, boolean folderItself) {
        return path(edits, file, workingFolder, folderItself);
    }

    /** A link is denied if it or its target is, and allowed only if both are. */
    private @Nullable PermissionRule path(
            List<PathRule> rules, Workspace.Location file, Workspace.Location workingFolder, boolean folderItself) {
        PermissionRule found = null;
        for (List<String> names : file.spellings()) {
            List<PathRule> matching = rules.stream()
                    .filter(rule -> rule.covers(names, workingFolder, folderItself))
                    .toList();
            found = matching.stream()
                    .filter(rule -> !rule.form().exception() && !isExcepted(rule, matching, names, workingFolder))
                    .map(PathRule::rule)
                    .findFirst()
                    .orElse(null);
            if ((found == null) == (list == RuleList.ALLOW)) {
                break;
            }
        }
        return found;
    }

    /** As in gitignore, a later {@code !} in the same file takes a path out, but not out of a folder that is covered. */
    private static boolean isExcepted(
            PathRule rule, List<PathRule> matching, List<String> names, Workspace.Location workingFolder) {
        return matching.stream()
                        .skip(matching.indexOf(rule) + 1L)
                        .anyMatch(later -> later.form().exception()
                                && later.rule().source().equals(rule.rule().source()))
                && !rule.covers(names.subList(0, Math.max(0, names.size() - 1)), workingFolder, true);
    }

    private static @Nullable PermissionRule first(List<TextRule> rules, String text) {
        for (TextRule rule : rules) {
            if (rule.test().test(text)) {
                return rule.rule();
            }
        }
        return null;
    }
}
