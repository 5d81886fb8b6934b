package dev.hookstudio.report;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.Switches;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A project as a teammate gets it: without the author's personal files, or their effect on shared hooks. */
final class TeamView {
    private TeamView() {}

    static Configuration of(Configuration config) {
        return config.without(source -> isPersonal(source, config));
    }

    /** Keeps the findings that also occur without personal files, since those can cause a finding in a shared file. */
    static List<Finding> findings(List<Finding> findings, Configuration team) {
        Set<Remark> shared = new Linter(List.of())
                .lint(team).findings().stream().map(Remark::of).collect(Collectors.toSet());
        return findings.stream()
                .filter(finding -> shared.contains(Remark.of(finding)))
                .toList();
    }

    private record Remark(Path file, int line, String message) {
        static Remark of(Finding finding) {
            return new Remark(finding.file(), finding.line(), finding.message());
        }
    }

    static boolean isPersonal(Source source, Configuration config) {
        return switch (source.layer()) {
            case MANAGED, PROJECT -> false;
            case LOCAL, USER -> true;
            case AGENT, SKILL ->
                !source.file().startsWith(config.places().project().resolve(".claude"));
            case PLUGIN -> !isShared(requireNonNull(source.plugin()), config);
        };
    }

    private static boolean isShared(Source.Plugin plugin, Configuration config) {
        return !plugin.installed()
                || config.files().stream()
                        .filter(file -> file.source().layer() == Layer.MANAGED
                                || file.source().layer() == Layer.PROJECT)
                        .anyMatch(file -> file.setting(Switches.PLUGINS).has(plugin.id()));
    }
}
