package dev.hookstudio.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.InputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An older version of a project, as an overlay on today's: another folder, or a git ref. */
public final class OlderVersion {
    private static final String ABSENT = "000000";

    private final Path project;
    private final List<String> git =
            new ArrayList<>(List.of("git", "--no-optional-locks", "-c", "core.fsmonitor=false"));

    private OlderVersion(Path project) {
        this.project = project;
    }

    /** A name that is both a folder and a ref is the folder. Warnings name the files that could not be put back. */
    public static Overlay named(String name, Path project, Consumer<String> warnings) throws InterruptedException {
        return new File(name).isDirectory() ? folder(Path.of(name)) : ref(name, project, warnings);
    }

    public static Overlay folder(Path folder) {
        try {
            return new Overlay(folder.toRealPath(), Map.of(), Set.of());
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** Files that git ignores, such as the Local layer, are the same in both versions. */
    public static Overlay ref(String ref, Path project, Consumer<String> warnings) throws InterruptedException {
        try {
            return new OlderVersion(project).at(ref, warnings);
        } catch (IOException e) {
            throw new InputException(
                    ref + ": no such folder, and git cannot read it as a ref of " + project + ": " + e.getMessage(), e);
        }
    }

    private Overlay at(String ref, Consumer<String> warnings) throws IOException, InterruptedException {
        String commit = output("rev-parse", "--verify", "--end-of-options", ref + "^{commit}")
                .get(0)
                .strip();
        // A repository's filters are programs, and comparing must run none.
        for (String key : output("config", "--list", "--name-only", "-z")) {
            if (key.startsWith("filter.")) {
                git.addAll(List.of("-c", key + "="));
            }
        }
        Set<Path> deleted = new HashSet<>();
        output("ls-files", "--others", "--exclude-standard", "-z").stream()
                .filter(name -> !name.endsWith("/"))
                .map(project::resolve)
                .forEach(deleted::add);
        List<String> diff = output(
                "diff",
                "--raw",
                "-z",
                "--no-abbrev",
                "--relative",
                "--no-renames",
                "--no-ext-diff",
                "--no-textconv",
                "--ignore-submodules",
                commit,
                "--");
        Map<Path, Overlay.Content> written = new HashMap<>();
        Process blobs = start("cat-file", "--batch");
        try (var asked = blobs.outputWriter(UTF_8);
                InputStream answers = blobs.getInputStream()) {
            for (int i = 0; i + 1 < diff.size(); i += 2) {
                String[] fields = diff.get(i).substring(1).split(" ", -1);
                Path file = project.resolve(diff.get(i + 1));
                if (fields[0].equals(ABSENT)) {
                    deleted.add(file);
                    continue;
                }
                deleted.remove(file);
                asked.write(fields[2] + "\n");
                asked.flush();
                Optional<byte[]> bytes = blob(answers).filter(blob -> fields[0].startsWith("100"));
                bytes.ifPresentOrElse(
                        blob -> written.put(
                                file, new Overlay.Content(ByteBuffer.wrap(blob), fields[0].endsWith("755"))),
                        () -> warnings.accept(
                                file + ": a link or a very large file in " + ref + ", so both versions see today's"));
            }
        } finally {
            blobs.destroy();
        }
        return new Overlay(null, written, deleted);
    }

    /** One answer of {@code cat-file --batch}: a line that ends in the size, the bytes, and a line end. */
    private static Optional<byte[]> blob(InputStream in) throws IOException {
        var header = new StringBuilder();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            header.append((char) next);
        }
        if (!header.toString().matches("\\w+ blob \\d+")) {
            throw new IOException("an object is missing from the repository");
        }
        long size = Long.parseLong(header.substring(header.lastIndexOf(" ") + 1));
        byte[] bytes = size > FileView.MAX_BYTES ? null : in.readNBytes((int) size);
        for (long left = bytes == null ? size + 1 : 1; left > 0; ) {
            int count = in.readNBytes((int) Math.min(left, FileView.MAX_BYTES)).length;
            left -= count == 0 ? left : count;
        }
        return Optional.ofNullable(bytes);
    }

    private List<String> output(String... arguments) throws IOException, InterruptedException {
        Process process = start(arguments);
        try {
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException("git " + arguments[0] + " failed");
            }
            return Stream.of(text.split("\0", -1))
                    .filter(part -> !part.isEmpty())
                    .toList();
        } finally {
            process.destroy();
        }
    }

    private Process start(String... arguments) throws IOException {
        var builder = new ProcessBuilder(
                        Stream.concat(git.stream(), Stream.of(arguments)).toList())
                .directory(project.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("GIT_NO_LAZY_FETCH", "1");
        return builder.start();
    }
}
