package dev.hookstudio.replay;

import dev.hookstudio.config.Configuration;

/** One version's configuration, with the file lookups cached during one replay. */
record VersionFiles(Configuration config, FileState files, Questions dependencies) {
    VersionFiles(Configuration config) {
        this(config, new FileState(config), new Questions(config.view()));
    }
}
