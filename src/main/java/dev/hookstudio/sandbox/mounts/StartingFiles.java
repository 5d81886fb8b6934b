package dev.hookstudio.sandbox.mounts;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.mounts.MountTable.Cover;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a {@link Layout}'s mirrors hold before any handler runs: copies, drafts and an older version's files. */
public final class StartingFiles {
    /** Too large to copy for each sandbox. */
    private static final List<String> BULK = List.of("projects", "file-history", "debug", "shell-snapshots");

    private final Layout layout;
    private final MountTable table;

    StartingFiles(Layout layout, MountTable table) {
        this.layout = layout;
        this.table = table;
    }

    /** Writes the drafts, after copying each mirror's lower folder if asked. Returns the drafts outside all mirrors. */
    public List<Path> populate(boolean copy) throws IOException {
        if (copy) {
            copyMirrors();
        }
        makeUsualFolders();
        List<Path> outside = new ArrayList<>();
        for (Map.Entry<Path, Overlay.Content> draft : layout.overlay().written().entrySet()) {
            Optional<Mirror> mirror = layout.mirrorOf(draft.getKey());
            if (mirror.isPresent()) {
                mirror.get().write(mirror.get().behindLinks(draft.getKey()), draft.getValue());
            } else {
                outside.add(draft.getKey());
            }
        }
        return outside;
    }

    private void makeUsualFolders() throws IOException {
        Path home = layout.places().home();
        for (Path folder : HomeFolderKind.PARENT.in(home)) {
            boolean linked = !Disk.realPath(folder).equals(Disk.realPath(home).resolve(home.relativize(folder)));
            Optional<Mirror> mirror = layout.mirrorOf(folder);
            if (Files.isDirectory(folder) && !linked && table.withholds(folder) && mirror.isPresent()) {
                Files.createDirectories(mirror.get().inUpper(folder));
                table.addFolder(folder);
            }
        }
    }

    private void copyMirrors() throws IOException {
        layout.inConfig(BULK).stream()
                .filter(folder -> Files.isDirectory(folder, NOFOLLOW_LINKS) && !table.withholds(folder))
                .forEach(folder -> table.mount(folder, Cover.READ_ONLY, Disk.realPath(folder)));
        Set<Path> leftOut = new HashSet<>(layout.masked());
        layout.readable().keySet().stream()
                .filter(path -> layout.mirrorOf(path).map(Mirror::lower).isPresent())
                .forEach(leftOut::add);
        for (Mirror mirror : layout.mirrors()) {
            mirror.fill(leftOut::contains).forEach(lost -> table.mount(lost, Cover.MASKED, lost));
        }
        for (Path file : toDelete()) {
            ScratchFolder.deleteTree(layout.mirrorOf(file).orElseThrow().cleared(file));
        }
        Overlay.ExportedFiles restored = layout.overlay().restored();
        if (restored != null) {
            for (Path file : restored.files()) {
                Optional<Mirror> mirror = layout.mirrorOf(file).filter(one -> one.lower() != null);
                if (mirror.isPresent()) {
                    Path place = mirror.get().cleared(file);
                    ScratchFolder.deleteTree(place);
                    Files.copy(restored.copyOf(file), place, NOFOLLOW_LINKS, COPY_ATTRIBUTES);
                }
            }
        }
    }

    /** The overlay layer that holds an older version's files, if this mirror has one. */
    public Optional<Path> restoredIn(Mirror mirror) {
        return keptFolder(mirror.at());
    }

    /** The files to delete from the mirrors. One that a restored folder replaces is already hidden. */
    public List<Path> toDelete() {
        return layout.overlay().deleted().stream()
                .filter(file -> layout.mirrorOf(file).map(Mirror::lower).isPresent()
                        && keptFolder(file).isEmpty())
                .toList();
    }

    private Optional<Path> keptFolder(Path path) {
        return Optional.ofNullable(layout.overlay().restored())
                .filter(restored -> path.startsWith(restored.root()))
                .map(restored -> restored.copyOf(path))
                .filter(kept -> Files.isDirectory(kept, NOFOLLOW_LINKS));
    }
}
