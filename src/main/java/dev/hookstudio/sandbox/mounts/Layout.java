package dev.hookstudio.sandbox.mounts;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.mounts.MountTable.Cover;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.system.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What handlers see of the file system: everything read-only, less what is hidden, with scratch mirrors on top. */
public final class Layout {
    private static final List<String> PERSONAL_FOLDERS = List.of("/home", "/root", "/Users", "/run");
    private static final List<String> SHARED_FOLDERS = List.of("/mnt", "/media", "/var/tmp");
    private static final List<String> CREDENTIALS = List.of(".credentials.json", ".claude.json", "backups", "ide");

    private final HandlerRunner.Stage stage;
    private final ScratchFolder scratch;
    private final MountTable table;
    private final List<Path> hidden;
    private final List<Mirror> mirrors = new ArrayList<>();
    private final Map<Mirror, HomeFolderKind> packageMirrors = new LinkedHashMap<>();

    /** Package folders are copy-on-write only if the back end has {@code overlays}. They are never copied. */
    public Layout(HandlerRunner.Stage stage, Grants grants, ScratchFolder scratch, boolean overlays)
            throws IOException {
        this(stage, grants, scratch, overlays, SearchPath.current().environment());
    }

    Layout(
            HandlerRunner.Stage stage,
            Grants grants,
            ScratchFolder scratch,
            boolean overlays,
            Map<String, String> variables)
            throws IOException {
        this.stage = stage;
        this.scratch = scratch;
        this.table = new MountTable(stage.overlay().written().keySet());
        // CI often moves HOME, and leaves the toolchains in the account's own.
        String account = System.getProperty("user.home");
        List<Path> homes = List.of(Path.of(variables.getOrDefault("HOME", account)), Path.of(account));
        List<Path> personal = folders(Stream.concat(PERSONAL_FOLDERS.stream().map(Path::of), homes.stream()));
        this.hidden = folders(Stream.of(
                        personal.stream(),
                        SHARED_FOLDERS.stream().map(Path::of),
                        Stream.of(scratch.folder().getParent()))
                .flatMap(paths -> paths));
        hidden.forEach(folder -> table.mount(folder, Cover.EMPTY, folder));
        mirrorFolders();
        mountPackageFolders(overlays);
        List<Path> everyHome = Stream.concat(Stream.of(places().home()), homes.stream())
                .distinct()
                .toList();
        var toolchains = new Toolchains(everyHome, variables.getOrDefault("PATH", ""), this::isMirrored);

        showIfSafe(toolchains.folders());
        // The user's own folders only: the system's hold thousands of links, and none to a home.
        showIfSafe(toolchains.linkedPrograms(folder -> isMountedBack(Disk.realPath(folder))));
        showIfSafe(LinkedHooks.of(stage.config(), folders(Stream.concat(personal.stream(), everyHome.stream()))));
        maskSecrets(everyHome);
        grants.readable().forEach(this::show);
        if (grants.network()) {
            show(Path.of("/etc/resolv.conf"));
        }
    }

    public Places places() {
        return stage.config().places();
    }

    public Overlay overlay() {
        return stage.overlay();
    }

    public List<Mirror> mirrors() {
        return mirrors;
    }

    /** The package managers' folders that get a copy-on-write overlay. */
    public Set<Mirror> packageMirrors() {
        return packageMirrors.keySet();
    }

    /** The mirrors whose changes are reported. Package caches are left out. */
    public List<Mirror> watched() {
        return Stream.concat(
                        mirrors.stream(),
                        packageMirrors().stream()
                                .filter(mirror -> packageMirrors.get(mirror) == HomeFolderKind.PROGRAMS))
                .toList();
    }

    public List<Path> hidden() {
        return hidden;
    }

    /** What is shown again, read-only, inside hidden folders: each place, with the real file behind it. */
    public Map<Path, Path> readable() {
        return table.mounted(Cover.READ_ONLY);
    }

    /** The links that are made again inside hidden folders, each with its text. */
    public Map<Path, Path> links() {
        return table.links();
    }

    /** The secrets that are masked inside visible folders. */
    public Set<Path> masked() {
        return table.mounted(Cover.MASKED).keySet();
    }

    /** The innermost mirror that holds a path. */
    public Optional<Mirror> mirrorOf(Path file) {
        return mirrors.stream()
                .filter(mirror -> file.startsWith(mirror.at()))
                .max(Comparator.comparingInt(mirror -> mirror.at().getNameCount()));
    }

    /** Whether a file of this machine is missing or masked for handlers. Links are followed as they would follow them. */
    public boolean hides(Path file) {
        return Files.exists(file) && !table.reaches(file);
    }

    /** Whether a folder is there for handlers, but lacks something that it has on this machine. */
    public boolean hidesEntriesOf(Path folder) {
        return table.withholds(Disk.realPath(folder))
                && !hides(folder)
                && Disk.children(folder).stream().anyMatch(this::hides);
    }

    public StartingFiles startingFiles() {
        return new StartingFiles(this, table);
    }

    private void mirrorFolders() throws IOException {
        Places places = places();
        List<Path> around = stage.config().outerFolders();
        // Git stops looking for its repository at a mount, so one mirror holds both where it can.
        Stream<Path> enclosing = around.stream()
                .filter(folder -> overlay().projectFolder() == null
                        && Disk.realPath(places.project()).startsWith(Disk.realPath(folder)));
        for (Path folder : Stream.concat(enclosing.sorted(), stage.config().folders().stream())
                .distinct()
                .toList()) {
            Path lower = overlay().onDisk(places.project(), folder);
            if (Files.isDirectory(lower)
                    && !folder.equals(places.home())
                    && !(around.contains(folder) && isTooWide(folder))
                    && mirrorOf(folder)
                            .filter(outer -> !places.home().startsWith(outer.at()))
                            .isEmpty()) {
                mirrors.add(newMirror(folder, Disk.realPath(lower)));
                table.mount(folder, Cover.MIRRORED, Disk.realPath(lower));
            }
        }
        for (Path folder : Stream.of(Path.of("/tmp"), places.home())
                .distinct()
                .filter(folder -> folder.getParent() != null)
                .toList()) {
            mirrors.add(newMirror(folder, null));
            table.mount(folder, Cover.EMPTY, folder);
        }
    }

    private void mountPackageFolders(boolean overlays) throws IOException {
        for (HomeFolderKind kind : List.of(HomeFolderKind.CACHE, HomeFolderKind.PACKAGES, HomeFolderKind.PROGRAMS)) {
            for (Path folder : kind.in(places().home())) {
                if (!Files.isDirectory(folder) || !Files.isReadable(folder) || isTooWide(folder)) {
                    continue;
                }
                if (overlays && Mirror.haveOneOwner(folder, scratch.folder())) {
                    Optional<Path> at = table.resolveWithLinks(folder)
                            .filter(seen ->
                                    table.withholds(seen) || table.coverOf(seen).isEmpty());
                    if (at.isPresent()) {
                        packageMirrors.put(newMirror(at.get(), Disk.realPath(folder)), kind);
                        table.mount(at.get(), Cover.PACKAGE_OVERLAY, Disk.realPath(folder));
                    }
                } else if (kind != HomeFolderKind.CACHE) {
                    show(folder);
                }
            }
        }
    }

    private void maskSecrets(List<Path> homes) {
        Stream<Path> credentials = inConfig(CREDENTIALS).stream()
                .filter(Files::exists)
                .flatMap(file -> Stream.of(file, Disk.realPath(file)))
                .filter(file -> !Files.isSymbolicLink(file) && !table.withholds(file));
        Stream<Path> others = homes.stream()
                .flatMap(home -> HomeFolderKind.SECRET.in(home).stream())
                .filter(Files::exists)
                .map(Disk::realPath)
                .filter(this::isMountedBack);
        Stream.concat(credentials, others).forEach(file -> table.mount(file, Cover.MASKED, file));
    }

    private boolean isMirrored(Path folder) {
        return table.coverOf(Disk.realPath(folder)).equals(Optional.of(Cover.MIRRORED));
    }

    /** Whether a path lies in a hidden folder, but was mounted back in. */
    private boolean isMountedBack(Path seen) {
        return table.coverOf(seen)
                .filter(cover -> cover == Cover.READ_ONLY || cover == Cover.PACKAGE_OVERLAY)
                .isPresent();
    }

    /** Shows paths without a grant, except Claude Code's credentials and whole hidden folders. */
    void showIfSafe(Stream<Path> paths) {
        List<Path> credentials = inConfig(CREDENTIALS);
        paths.filter(path -> Files.exists(path) && !credentials.contains(path) && !isTooWide(path))
                .forEach(this::show);
    }

    /** Makes a file, a folder or a link readable, with the links that lead to it. */
    private void show(Path path) {
        if (!Files.exists(path)) {
            return;
        }
        table.resolveWithLinks(path)
                .filter(table::withholds)
                .filter(seen -> !overlay().written().containsKey(seen))
                .ifPresent(seen -> {
                    if (isEmptied(seen)) {
                        showInside(seen);
                    } else {
                        table.mount(seen, Cover.READ_ONLY, Disk.realPath(path));
                    }
                });
    }

    /** The home and the temporary folder have to stay writable. */
    private void showInside(Path folder) {
        for (Path child : Disk.children(folder)) {
            if (Files.isSymbolicLink(child) && table.withholds(child)) {
                table.link(child);
            } else if (!isEmptied(child)
                    && !ScratchFolder.isScratchFolder(child)
                    && !child.equals(HandlerRunner.Stage.EXTRAS)
                    && !Files.isSymbolicLink(child)) {
                show(child);
            }
        }
    }

    private boolean isEmptied(Path folder) {
        return table.mounted(Cover.EMPTY).containsKey(folder);
    }

    /** Whether showing it would show all of a folder that is meant to be hidden, as a home that is a repository would. */
    private boolean isTooWide(Path path) {
        Path shown = Disk.realPath(path);
        return Stream.concat(hidden.stream(), Stream.of(Disk.realPath(places().home()), Disk.realPath(Path.of("/tmp"))))
                .anyMatch(secret -> secret.startsWith(shown));
    }

    private Mirror newMirror(Path at, @Nullable Path lower) throws IOException {
        return new Mirror(at, lower, scratch.newFolder(mirrors.size() + packageMirrors.size() + "/upper"));
    }

    List<Path> inConfig(List<String> names) {
        return names.stream().map(places().configDir()::resolve).toList();
    }

    private static List<Path> folders(Stream<Path> paths) {
        return paths.filter(Files::isDirectory)
                .map(Disk::realPath)
                .filter(folder -> folder.getParent() != null)
                .distinct()
                .toList();
    }
}
