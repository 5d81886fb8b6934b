package dev.hookstudio.replay.diff;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.Repository;
import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Caches;
import dev.hookstudio.text.Checksums;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the files of two versions. A difference is written as two checksums: {@code 1f0c… > none}. Thread-safe. */
public final class FileDiff {
    static final String ABSENT = "none";

    private static final Pattern PROSE = Pattern.compile("(?i).*\\.(md|mdx|rst|adoc|png|jpe?g|gif|svg)");
    private static final Pattern ABOUT_PROJECT =
            Pattern.compile("(?i)(readme|licen[cs]e|changelog|contributing)(\\.(md|rst|adoc|txt))?");

    private static final Pattern NEVER_BUILT =
            Pattern.compile(".*(\\.md|/\\.claude/settings\\.json|/__pycache__(/.*)?)");

    private final FileView older;
    private final FileView current;
    private final Places places;
    private final Path root;
    private final Cache<Path, Optional<String>> known = Caches.bounded(20_000);

    FileDiff(FileView older, FileView current) {
        this.older = older;
        this.current = current;
        this.places = current.places();
        this.root = Repository.rootOf(places.project());
    }

    /** Those of the files that differ, by the name that is shown. */
    public SortedMap<String, String> among(Collection<Path> files) {
        SortedMap<String, String> found = new TreeMap<>();
        files.forEach(file -> of(file).ifPresent(difference -> found.put(name(file), difference)));
        return found;
    }

    /** The packages that a handler uses and of which the project asks for another version, as parts. */
    Map<String, String> amongPackagesOf(HandlerFiles handler) {
        List<Path> manifests = PackageVersions.manifests(handler, places.project())
                .filter(file -> of(file).isPresent())
                .toList();
        Map<String, String> found = new TreeMap<>();
        for (String name : PackageVersions.usedBy(handler)) {
            String before = PackageVersions.of(name, manifests, older);
            String after = PackageVersions.of(name, manifests, current);
            if (!before.isEmpty() && !before.equals(after)) {
                found.put("the package " + name, between(before, after));
            }
        }
        return found;
    }

    /** Empty if both versions have the same. Git's own files and the gate's are no part of a version. */
    Optional<String> of(Path file) {
        boolean compared = current.overlay().written().containsKey(file)
                || (file.startsWith(root) && !hasFolder(file, ".git") && !isEvidence(file));
        return compared ? known.get(file, this::compare) : Optional.empty();
    }

    /** One difference for all files that code may be built from; empty if none differs. Only a git ref has a list of them. */
    public Optional<String> ofAllCode() {
        List<Path> files = candidates()
                .filter(file ->
                        !isProse(file) && !NEVER_BUILT.matcher(file.toString()).matches() && of(file).isPresent())
                .sorted()
                .toList();
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(between(listing(older, files), listing(current, files)));
    }

    /** The folders below this project that have a {@code .claude} of their own in which something differs. */
    public List<String> otherProjects() {
        return candidates()
                .filter(file -> !isProse(file))
                .flatMap(file -> Stream.iterate(file, Objects::nonNull, Path::getParent))
                .filter(folder -> folder.endsWith(".claude"))
                .map(Path::getParent)
                .filter(folder -> folder.startsWith(places.project()) && !folder.equals(places.project()))
                .map(this::name)
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether it is written for people. In {@code .claude}, Markdown is also for hooks and for Claude. */
    public boolean isProse(Path file) {
        return isAboutProject(file)
                || (hasProseName(file) && !(file.startsWith(root) && hasFolder(root.relativize(file), ".claude")));
    }

    static boolean hasProseName(Path file) {
        return PROSE.matcher(String.valueOf(file.getFileName())).matches();
    }

    /** A README and its like are never part of a handler, so that editing one always passes. */
    static boolean isAboutProject(Path file) {
        return ABOUT_PROJECT.matcher(String.valueOf(file.getFileName())).matches();
    }

    Places places() {
        return places;
    }

    boolean isInBoth(Path file) {
        return older.isFile(file) && current.isFile(file);
    }

    boolean isInRepository(Path file) {
        return file.startsWith(root);
    }

    /** The same in every clone, also for a file above the project. */
    public String name(Path file) {
        return file.startsWith(root) ? places.project().relativize(file).toString() : places.show(file);
    }

    /** The difference between two texts, where an empty one is absent. */
    static String between(String before, String after) {
        return checksum(before) + " > " + checksum(after);
    }

    static boolean hasFolder(Path file, String name) {
        return Stream.iterate(file, above -> above != null, Path::getParent).anyMatch(above -> above.endsWith(name));
    }

    /** The files that a git ref has otherwise, or lacks. */
    private Stream<Path> candidates() {
        Overlay overlay = older.overlay();
        Stream<Path> restored = Stream.ofNullable(overlay.restored()).flatMap(kept -> kept.files().stream());
        Stream<Path> added = overlay.deleted().stream()
                .flatMap(path -> current.isFolder(path) ? current.list(path, 32).stream() : Stream.of(path));
        return Stream.concat(restored, added);
    }

    private boolean isEvidence(Path file) {
        return Stream.of("cases", "corpus.jsonl", "accepted.json")
                .anyMatch(name -> file.startsWith(places.studioDir().resolve(name)));
    }

    private Optional<String> compare(Path file) {
        if (!current.overlay().written().containsKey(file)
                && !older.overlay().written().containsKey(file)
                && older.isFile(file) == current.isFile(file)
                && older.onDisk(file).equals(current.onDisk(file))) {
            return Optional.empty();
        }
        String before = stamp(older, file);
        String after = stamp(current, file);
        return before.equals(after) ? Optional.empty() : Optional.of(before + " > " + after);
    }

    private String listing(FileView view, List<Path> files) {
        return files.stream().map(file -> name(file) + " " + stamp(view, file)).collect(joining("\n"));
    }

    private static String stamp(FileView view, Path file) {
        if (!view.isFile(file)) {
            return ABSENT;
        }
        Overlay.Content draft = view.overlay().written().get(file);
        try (InputStream in =
                draft == null ? Files.newInputStream(view.onDisk(file)) : new ByteArrayInputStream(draft.bytes())) {
            MessageDigest digest = Checksums.start();
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return Checksums.finish(digest) + (view.isExecutable(file) ? "+x" : "");
        } catch (IOException e) {
            return "unreadable";
        }
    }

    private static String checksum(String text) {
        return text.isEmpty() ? ABSENT : Checksums.of(text);
    }
}
