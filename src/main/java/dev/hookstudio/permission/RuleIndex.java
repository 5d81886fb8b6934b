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
 * The rules of one list, grouped by what they can match. Each method returns all that match, highest layer first.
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
    private final Map<String, List<PermissionRule>> tools = new HashMap<>();
    private final List<TextRule> toolGlobs = new ArrayList<>();
    private final List<TextRule> hosts = new ArrayList<>();
    private final Map<String, List<FieldRule>> fields = new HashMap<>();
    private final Map<String, PermissionRule> unobserved = new HashMap<>();
    private final Map<String, List<PermissionRule>> lines = new HashMap<>();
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
                tools.computeIfAbsent(named.glob(), name -> new ArrayList<>()).add(rule);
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
        var command = new TextRule(rule, pattern.test());
        String program = CommandPattern.firstWord(pattern.stem());
        if (pattern.isExact()) {
            lines.computeIfAbsent(pattern.stem(), line -> new ArrayList<>()).add(rule);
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

    List<PermissionRule> tool(String tool) {
        List<PermissionRule> found = new ArrayList<>(tools.getOrDefault(tool, List.of()));
        found.addAll(matching(toolGlobs, tool));
        return found;
    }

    /** The rules about a file tool's path. A {@code Read} deny rule also covers writing. */
    List<PermissionRule> file(ToolCall call) {
        Workspace.Location file = call.file();
        List<PermissionRule> found = new ArrayList<>();
        if (file != null && call.writes()) {
            found.addAll(edit(file, call.workingFolder(), false));
        }
        if (file != null && (call.reads() || list == RuleList.DENY)) {
            found.addAll(read(file, call.workingFolder(), call.searches()));
        }
        return found;
    }

    /** The rules about one of the call's fields, or its host. */
    List<PermissionRule> input(ToolCall call) {
        List<PermissionRule> found = new ArrayList<>();
        for (FieldRule rule : fields.getOrDefault(call.tool(), List.of())) {
            if (call.field(rule.field()).filter(rule.value().test()).isPresent()) {
                found.add(rule.value().rule());
            }
        }
        if (!call.host().isEmpty()) {
            found.addAll(matching(hosts, call.host()));
        }
        return found;
    }

    /** A rule with a pattern of which it is not known what it covers. */
    @Nullable
    PermissionRule unobserved(String tool) {
        return unobserved.get(tool);
    }

    /** The rules that are equal to a whole command line. */
    List<PermissionRule> line(String line) {
        return lines.getOrDefault(line.strip(), List.of());
    }

    boolean hasReadRules() {
        return !reads.isEmpty();
    }

    List<PermissionRule> command(String form) {
        return matching(
                byProgram.getOrDefault(CommandPattern.firstWord(form), anyProgram), CommandPattern.singleSpaced(form));
    }

    List<PermissionRule> read(Workspace.Location file, Workspace.Location workingFolder, boolean folderItself) {
        return path(reads, file, workingFolder, folderItself);
    }

    List<PermissionRule> edit(Workspace.Location file, Workspace.Location workingFolder, boolean folderItself) {
        return path(edits, file, workingFolder, folderItself);
    }

    /** A link is denied if it or its target is, and allowed only if both are. */
    private List<PermissionRule> path(
            List<PathRule> rules, Workspace.Location file, Workspace.Location workingFolder, boolean folderItself) {
        List<PermissionRule> found = new ArrayList<>();
        for (List<String> names : file.spellings()) {
            List<PathRule> matching = new ArrayList<>(rules);
            matching.removeIf(rule -> !rule.covers(names, workingFolder, folderItself));
            int before = found.size();
            for (PathRule rule : matching) {
                if (!rule.form().exception() && !isExcepted(rule, matching, names, workingFolder)) {
                    found.add(rule.rule());
                }
            }
            if (list == RuleList.ALLOW && found.size() == before) {
                return List.of();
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

    private static List<PermissionRule> matching(List<TextRule> rules, String text) {
        List<PermissionRule> found = new ArrayList<>();
        for (TextRule rule : rules) {
            if (rule.test().test(text)) {
                found.add(rule.rule());
            }
        }
        return found;
    }
}
