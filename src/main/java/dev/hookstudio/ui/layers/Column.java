package dev.hookstudio.ui.layers;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.HookFile;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.Audiences;
import java.util.List;

/** The six layers as columns. Agents and skills share the last. */
enum Column {
    MANAGED("Managed"),
    LOCAL("Local"),
    PROJECT("Project"),
    USER("User"),
    PLUGINS("Plugins"),
    FRONTMATTER("Agents and skills");

    private final String title;

    Column(String title) {
        this.title = title;
    }

    static Column of(Source source) {
        return values()[Math.min(source.layer().ordinal(), FRONTMATTER.ordinal())];
    }

    String title() {
        return title;
    }

    List<HookFile> files(Configuration config) {
        return config.files().stream().filter(file -> of(file.source()) == this).toList();
    }

    List<Source> targets(Studio studio) {
        return Audiences.targets(studio).stream()
                .filter(source -> of(source) == this)
                .toList();
    }
}
