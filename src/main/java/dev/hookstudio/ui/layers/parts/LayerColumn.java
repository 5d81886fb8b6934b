package dev.hookstudio.ui.layers.parts;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.TargetFiles;
import java.util.List;

/** The six layers as columns. Agents and skills share the last. */
public enum LayerColumn {
    MANAGED("Managed"),
    LOCAL("Local"),
    PROJECT("Project"),
    USER("User"),
    PLUGINS("Plugins"),
    FRONTMATTER("Agents and skills");

    private final String title;

    LayerColumn(String title) {
        this.title = title;
    }

    public static LayerColumn of(Source source) {
        return values()[Math.min(source.layer().ordinal(), FRONTMATTER.ordinal())];
    }

    public String title() {
        return title;
    }

    public String audience() {
        return "for " + Layer.values()[ordinal()].audience();
    }

    public List<HookFile> files(Configuration config) {
        return config.files().stream().filter(file -> of(file.source()) == this).toList();
    }

    public List<Source> targets(Studio studio) {
        return TargetFiles.targets(studio).stream()
                .filter(source -> of(source) == this)
                .toList();
    }
}
