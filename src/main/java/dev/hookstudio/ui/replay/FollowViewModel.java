package dev.hookstudio.ui.replay;

import dev.hookstudio.replay.LiveReplay;
import dev.hookstudio.text.InputException;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** Follows the running session. Its rows take the place of a replay's, and end when something else is opened or run. */
final class FollowViewModel {
    final BooleanProperty following = new SimpleBooleanProperty();

    private final Studio studio;
    private final ReplayViewModel replay;
    private final BrowseViewModel browse;
    private final BackgroundJobs.LatestJob reader;
    private @Nullable LiveReplay live;
    private boolean reading;

    FollowViewModel(Studio studio, ReplayViewModel replay, BrowseViewModel browse) {
        this.studio = studio;
        this.replay = replay;
        this.browse = browse;
        this.reader = studio.work().latest();
        following.subscribe((old, on) -> {
            if (on) {
                start();
            } else {
                stop();
            }
        });
        replay.running.subscribe((old, running) -> following.set(following.get() && !running));
    }

    /** The clock's next tick. */
    void poll() {
        LiveReplay followed = live;
        if (followed == null || reading) {
            return;
        }
        reading = true;
        reader.start(() -> read(followed), then -> {
            reading = false;
            then.run();
        });
    }

    private void start() {
        var fresh = new LiveReplay(studio.config());
        live = fresh;
        // The session may be another by now, so the selected number would name another event.
        browse.selected.set(-1);
        replay.showLive(fresh.results());
        poll();
    }

    /** The rows stay, to be read in peace. */
    private void stop() {
        reader.cancel();
        reading = false;
        live = null;
    }

    private Runnable read(LiveReplay followed) throws InterruptedException {
        try {
            boolean changed = followed.catchUp();
            List<Path> files = followed.files();
            return () -> {
                if (changed) {
                    replay.setLiveFiles(files);
                    browse.refreshRows();
                }
            };
        } catch (InputException e) {
            return () -> {
                following.set(false);
                studio.tell("Stopped following. " + e.getMessage());
            };
        }
    }
}
