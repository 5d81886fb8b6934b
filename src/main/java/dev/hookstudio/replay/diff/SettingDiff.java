package dev.hookstudio.replay.diff;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.Switches;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.RuleExplanation;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what differs in the settings, apart from handlers. */
record SettingDiff(Configuration older, Configuration current, FileDiff files) {
    private static final List<String> SWITCHES =
            Resources.rows(SettingDiff.class, "switches.txt").toList();

    List<SettingDifference> all() {
        return Stream.of(
                        rulesOnlyIn(older, current, true),
                        rulesOnlyIn(current, older, false),
                        defaultMode().stream(),
                        inEachFile(this::switches),
                        inEachFile(this::plugins),
                        unreadFiles())
                .flatMap(found -> found)
                .toList();
    }

    private Stream<SettingDifference> rulesOnlyIn(Configuration side, Configuration other, boolean gone) {
        Set<String> seen = rules(other).map(this::key).collect(toSet());
        return rules(side)
                .filter(rule -> seen.add(key(rule)))
                .filter(rule ->
                        RuleExplanation.of(rule, places()).neverMatches().isEmpty())
                .map(rule -> {
                    var calls = new RuleCalls(rule, places());
                    return new SettingDifference(
                            "The " + Words.id(rule.list()) + " rule " + rule.shown(),
                            gone ? "is gone" : "is new",
                            rule.source().file(),
                            gone ? 1 : rule.line(),
                            gone ? FileDiff.between(key(rule), "") : FileDiff.between("", key(rule)),
                            calls.trials(),
                            "The studio cannot tell what becomes of a call that it covers",
                            (before, after) -> calls.covers(after.event()) && !isByHook(gone ? before : after));
                });
    }

    private Optional<SettingDifference> defaultMode() {
        String before = mode(older).id();
        String after = mode(current).id();
        Optional<Permissions.DefaultMode> written =
                Optional.ofNullable(current.effective().permissions().defaultMode());
        return before.equals(after)
                ? Optional.empty()
                : Optional.of(new SettingDifference(
                        "The default mode",
                        "was " + before + " and is " + after,
                        written.map(mode -> mode.source().file()).orElse(places().settings(Layer.PROJECT)),
                        written.map(Permissions.DefaultMode::line).orElse(1),
                        FileDiff.between(before, after),
                        RuleCalls.decidedByMode(places()),
                        "The studio cannot tell what becomes of a call in that mode",
                        (was, now) -> !modeOf(was).equals(modeOf(now))));
    }

    private Stream<SettingDifference> switches(Path file) {
        return SWITCHES.stream().flatMap(row -> {
            String[] parts = row.split(" ", 2);
            String name = parts[0].substring(1).replace('/', '.');
            return setting(file, parts[0], "The setting " + name, "It bears on " + parts[1]).stream();
        });
    }

    /** A plugin whose handlers are known is judged by them. */
    private Stream<SettingDifference> plugins(Path file) {
        Set<String> known = Stream.of(older, current)
                .flatMap(side -> side.files().stream())
                .map(one -> one.source().plugin())
                .filter(Objects::nonNull)
                .map(plugin -> plugin.id())
                .collect(toSet());
        return Stream.of(older, current)
                .flatMap(side -> Json.keys(valueAt(side, file, "/" + Switches.PLUGINS)).stream())
                .distinct()
                .filter(id -> !known.contains(id))
                .flatMap(id -> setting(
                        file,
                        "/" + Switches.PLUGINS + "/" + id.replace("~", "~0").replace("/", "~1"),
                        "The plugin " + id,
                        "No hooks of it are installed here, so the studio cannot tell whether it has any")
                        .stream());
    }

    private Stream<SettingDifference> unreadFiles() {
        return Stream.of(older, current)
                .flatMap(side -> side.files().stream())
                .filter(HookFile::isUnread)
                .map(HookFile::path)
                .distinct()
                .flatMap(file -> files.of(file).stream()
                        .map(checksums -> beyondReplay(
                                files.name(file), "differs", file, checksums, "The studio cannot read it")));
    }

    private Optional<SettingDifference> setting(Path file, String pointer, String what, String why) {
        String before = meaning(valueAt(older, file, pointer));
        String after = meaning(valueAt(current, file, pointer));
        String how = before.isEmpty() ? "is switched on" : after.isEmpty() ? "is switched off" : "differs";
        return before.equals(after)
                ? Optional.empty()
                : Optional.of(beyondReplay(what, how, file, FileDiff.between(what + before, what + after), why));
    }

    private static SettingDifference beyondReplay(String what, String how, Path file, String checksums, String why) {
        return new SettingDifference(what, how, file, 1, checksums, List.of(), why, (before, after) -> false);
    }

    /** The value in one form, whatever its order. False is as good as absent. */
    private static String meaning(JsonNode value) {
        if (!value.isContainerNode()) {
            return value.isMissingNode() || (value.isBoolean() && !value.booleanValue()) ? "" : value.toString();
        }
        Stream<String> parts = value.isArray()
                ? value.valueStream().map(SettingDiff::meaning)
                : value.propertyStream().map(entry -> entry.getKey() + ":" + meaning(entry.getValue()));
        return parts.sorted().distinct().collect(joining(",", "[", "]"));
    }

    private static JsonNode valueAt(Configuration side, Path file, String pointer) {
        String top = pointer.split("/", 3)[1];
        return side.file(file)
                .map(found -> found.setting(top).at(pointer.substring(top.length() + 1)))
                .orElse(Json.object().path(top));
    }

    private Stream<SettingDifference> inEachFile(Function<Path, Stream<SettingDifference>> find) {
        return Stream.of(older, current)
                .flatMap(side -> side.files().stream())
                .filter(file -> file.source().layer().isSettings())
                .map(HookFile::path)
                .distinct()
                .flatMap(find);
    }

    private String key(PermissionRule rule) {
        return rule.source().layer() + " " + rule.list() + " " + rule.text();
    }

    private static Stream<PermissionRule> rules(Configuration side) {
        return side.effective().permissions().rules().stream().filter(PermissionRule::isActive);
    }

    private static PermissionMode mode(Configuration side) {
        Permissions.DefaultMode written = side.effective().permissions().defaultMode();
        return written == null ? PermissionMode.DEFAULT : written.mode();
    }

    /** Then no rule had a say. A hook that gave no answer has not decided. */
    private static boolean isByHook(Trace trace) {
        return trace.ruling()
                .filter(ruling -> ruling.by() == Ruling.Authority.HOOK && ruling.callVerdict() != CallVerdict.UNKNOWN)
                .isPresent();
    }

    private static Optional<PermissionMode> modeOf(Trace trace) {
        return trace.ruling().map(Ruling::mode);
    }

    private Places places() {
        return current.places();
    }
}
