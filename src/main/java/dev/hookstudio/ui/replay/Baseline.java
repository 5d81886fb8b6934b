package dev.hookstudio.ui.replay;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Path;

/**
 * What a replay is compared with.
 *
 * @param name the git ref or the folder
 */
record Baseline(BaselineKind kind, String name) {
    static final Baseline NOTHING = new Baseline(BaselineKind.NOTHING, "");
    static final Baseline SAVED = new Baseline(BaselineKind.SAVED, "");
    static final Baseline RECORDED = new Baseline(BaselineKind.RECORDED, "");

    enum BaselineKind {
        NOTHING,
        SAVED,
        RECORDED,
        GIT_REF,
        FOLDER
    }

    String title() {
        return switch (kind) {
            case NOTHING -> "nothing";
            case SAVED -> "the saved files";
            case RECORDED -> "what was recorded";
            case GIT_REF -> "git " + Words.brief(name, 20);
            case FOLDER -> Words.brief(new File(name).getName(), 20) + "/";
        };
    }

    /** Reads the older version, which takes time. */
    Replay apply(Replay replay) throws InterruptedException {
        Places places = replay.config().places();
        return switch (kind) {
            case NOTHING -> replay;
            case SAVED ->
                replay.config().view().overlay().equals(Overlay.NONE)
                        ? replay
                        : replay.against(Configuration.load(places));
            case RECORDED -> replay.againstRecorded();
            case GIT_REF -> replay.against(OlderVersion.ref(name, places));
            case FOLDER -> replay.against(OlderVersion.folder(Path.of(name)));
        };
    }
}
