package dev.hookstudio.config.draft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.home.Backups;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.home.WriteLock;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.config.save.ShutdownDelay;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Writes drafts to disk. It shares no state with {@link Drafts}, so any thread may call it. */
public final class Saver {
    private final FileView disk;
    private final StudioHome home;

    public Saver(Places places, StudioHome home) {
        this.disk = new FileView(places, Overlay.NONE);
        this.home = home;
    }

    /**
     * Saves every draft, or none if one is known to be refused. Files that grow are written first, so that a crash
     * cannot lose a moved handler. Each file is backed up.
     */
    public void saveAll(List<Draft> drafts, Consumer<Draft> onSaved) {
        WriteLock.SAVES.holding(home, () -> {
            for (Draft draft : drafts) {
                requireUnchanged(draft);
                if (!SafeWriter.canWrite(draft.file())) {
                    throw new InputException(draft.file() + ": permission denied");
                }
            }
            ShutdownDelay.finish(() -> drafts.stream()
                    .sorted(Comparator.comparingInt(
                            draft -> requireNonNullElse(draft.base(), "").length()
                                    - draft.text().length()))
                    .forEachOrdered(draft -> {
                        save(draft);
                        onSaved.accept(draft);
                    }));
            return drafts;
        });
    }

    private void save(Draft draft) {
        Path file = draft.file();
        disk.bytes(file).ifPresent(old -> new Backups(home).keep(file, old));
        SafeWriter.sweepBeside(file);
        if (!draft.deleted()) {
            SafeWriter.write(file, draft.text().getBytes(UTF_8), draft.executable(), () -> requireUnchanged(draft));
            return;
        }
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    private void requireUnchanged(Draft draft) {
        if (draft.conflictsWith(disk)) {
            throw new InputException(draft.file() + ": changed on disk since it was read, so it was not overwritten");
        }
    }
}
