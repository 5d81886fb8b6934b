package dev.hookstudio.recording.library;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.home.WriteLock;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.config.save.ShutdownDelay;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.transcript.TranscriptFolders;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Copies transcripts before Claude Code's clean-up deletes them. An archived copy never gets shorter. */
public final class TranscriptArchive {
    /** How many files were copied, and a warning for each that was skipped or had been rewritten. */
    public record ArchiveResult(int copied, List<String> warnings) {}

    private final Places places;
    private final Path folder;
    private final List<String> warnings = new ArrayList<>();
    private int copied;

    private TranscriptArchive(Places places, Path folder) {
        this.places = places;
        this.folder = folder;
    }

    static ArchiveResult update(Places places, StudioHome home, Path folder) {
        return WriteLock.ARCHIVE.holding(home, new TranscriptArchive(places, folder)::update);
    }

    private ArchiveResult update() {
        TranscriptFolders.of(places).forEach(this::update);
        return new ArchiveResult(copied, List.copyOf(warnings));
    }

    private void update(Path from) {
        var disk = new FileView(places, Overlay.NONE);
        for (Path file : disk.find(from, 8, path -> path.toString().matches("(?s).*\\.(jsonl|meta\\.json)"))) {
            Path copy = folder.resolve(from.relativize(file));
            Optional<String> problem = disk.readFailure(file);
            if (problem.isPresent()) {
                warnings.add(file + ": " + problem.get() + ", so it was not archived.");
            } else if (!Files.exists(copy)
                    || file.toFile().length() != copy.toFile().length()
                    || file.toFile().lastModified() > copy.toFile().lastModified()) {
                ShutdownDelay.finish(() -> archive(file, copy));
            }
        }
    }

    /** Copies first and compares the copy, because the transcript may be truncated at any moment. */
    private void archive(Path file, Path copy) {
        ReadFailure.refuse(copy);
        Path fresh = SafeWriter.sibling(copy);
        try {
            Files.createDirectories(requireNonNull(copy.getParent()));
            SafeWriter.sweepBeside(copy);
            try {
                Files.copy(file, fresh, StandardCopyOption.COPY_ATTRIBUTES);
                if (!Files.exists(copy) || prepareToReplace(file, fresh, copy)) {
                    Files.move(fresh, copy, StandardCopyOption.ATOMIC_MOVE);
                    copied++;
                }
            } finally {
                Files.deleteIfExists(fresh);
            }
        } catch (IOException e) {
            throw InputException.of(copy, e);
        }
    }

    /**
     * Whether the new copy should replace the archived one. If it does not just extend it, the old one is kept as
     * {@code .old}.
     */
    private boolean prepareToReplace(Path file, Path fresh, Path copy) throws IOException {
        long firstDifference = Files.mismatch(fresh, copy);
        if (Files.size(fresh) < Files.size(copy)) {
            warnings.add(file + ": shorter than its archived copy, which was kept.");
            return false;
        }
        if (firstDifference >= 0 && firstDifference < Files.size(copy)) {
            Path backup = copy.resolveSibling(copy.getFileName() + "." + System.currentTimeMillis() + ".old");
            Files.copy(copy, backup, StandardCopyOption.COPY_ATTRIBUTES);
            warnings.add(file + ": rewritten since it was archived. The earlier copy is now " + backup + ".");
        }
        return firstDifference >= 0;
    }
}
