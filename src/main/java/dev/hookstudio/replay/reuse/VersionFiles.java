package dev.hookstudio.replay.reuse;

import dev.hookstudio.config.load.Configuration;

/** One version's configuration, with the file lookups cached during one replay. */
record VersionFiles(Configuration config, PathLookup files, RunDependencies dependencies) {
    VersionFiles(Configuration config) {
        this(config, new PathLookup(config), new RunDependencies(config.view()));
    }
}
