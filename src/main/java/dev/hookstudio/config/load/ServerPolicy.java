package dev.hookstudio.config.load;

import dev.hookstudio.model.Layer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** An organisation's policy from its server, which Claude Code keeps a copy of. It takes the place of the Managed files. */
record ServerPolicy(HookFile cache) {
    /** Whether Claude Code leaves a settings file out because of this policy. */
    boolean replaces(HookFile file) {
        return file.source().layer() == Layer.MANAGED
                && !file.path().equals(cache.path())
                && cache.document() != null
                && cache.document().root().value().isObject()
                && !cache.document().root().value().isEmpty()
                && !cache.setting("managedSourcesBehavior").asText().equals("merge");
    }

    /** The settings files, with the policy after the Managed ones, since a later file overrides an earlier one. */
    List<HookFile> joinedTo(List<HookFile> settings) {
        return Stream.concat(settings.stream(), Stream.of(cache).filter(HookFile::exists))
                .map(file ->
                        replaces(file) ? file.switchedOff("The server's policy takes the place of this file") : file)
                .sorted(Comparator.comparing(file -> file.source().layer()))
                .toList();
    }
}
