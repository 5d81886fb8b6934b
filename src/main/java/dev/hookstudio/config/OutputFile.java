package dev.hookstudio.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a guide, a summary or an export to a path that the user chose, but never over settings, scripts or recordings. */
public final class OutputFile {
    private static final int HEAD_BYTES = 64 << 10;
    private static final int MAX_PAGE_BYTES = 32 << 20;
    private static final Pattern PAGE = Pattern.compile("\\s*+(#+ |<)");
    /** Settings, cases and recordings all contain JSON objects, possibly after a prefix. */
    private static final Pattern DATA = Pattern.compile("\\A\\s*+(\\{|\\[\\s*+[{\\]])|\\{\\s*+\"");

    private static final Pattern SCRIPT_OR_HOOKS = Pattern.compile("\\A#!|\\A---(?s:.*)\\nhooks:");

    /** How a summary begins and how a guide ends, in every release. */
    private static final Pattern OWN_PAGE = Pattern.compile(
            "\\A## Hook replay\\R\\R\\*\\*.+\\*\\*$" + "|^(<footer>)?Written by Hook Studio\\. .*(\\s*</\\w+>)*\\s*\\z",
            Pattern.MULTILINE);

    private OutputFile() {}

    /** For a path that an option names. Nobody was asked, so only an empty file or an earlier page is replaced. */
    public static void writePage(Places places, Path file, byte[] bytes) {
        checkPage(places, file);
        replace(file, bytes);
    }

    /** Throws what {@link #writePage} would, so that callers can fail before long work. */
    public static void checkPage(Places places, Path file) {
        check(places, file);
        if (isStream(file) || !Files.exists(file)) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = Words.withoutBom(new String(in.readNBytes(MAX_PAGE_BYTES), UTF_8));
            if (!text.isBlank() && !OWN_PAGE.matcher(text).find()) {
                throw new InputException(file
                        + ": Hook Studio did not write it, so it was not overwritten. Delete it, or name another file");
            }
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** For a path from a file chooser, which has asked before a file is replaced. */
    public static void write(Places places, Path file, byte[] bytes) {
        check(places, file);
        replace(file, bytes);
    }

    /** A file is replaced whole. A stream or a device is appended to. */
    private static void replace(Path file, byte[] bytes) {
        if (!isStream(file)) {
            SafeWriter.write(file, bytes, false);
            return;
        }
        try {
            Optional<FileDescriptor> own = ownStream(file);
            if (own.isPresent()) {
                // Reopening a redirected stream would start a second write position, and overwrite output.
                new FileOutputStream(own.get()).write(bytes);
            } else {
                Files.write(file, bytes, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    private static void check(Places places, Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": a folder, so it was not overwritten");
        }
        if (isStream(file)) {
            return;
        }
        try {
            Path target = realPath(file);
            Optional<String> what = protectedByPath(places, target);
            what = what.isPresent() || !Files.exists(target) ? what : protectedByContent(target);
            if (what.isPresent()) {
                throw new InputException(file + ": " + what.get() + ", so it was not overwritten");
            }
            ReadFailure.refuse(target);
            if (!SafeWriter.canWrite(target)) {
                throw new InputException(file + ": permission denied");
            }
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** Whether it is a pipe, a device, or a file that this process was handed open, such as /dev/stdout. */
    public static boolean isStream(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        return (Files.exists(file) && !Files.isRegularFile(file))
                || ownStream(file).isPresent()
                || (folder != null && ReadFailure.isSameFile(folder, Path.of("/dev/fd")));
    }

    /** Whether both paths exist and lead to the same file. */
    public static boolean isSame(Path one, Path other) {
        return ReadFailure.isSameFile(one, other);
    }

    private static Optional<FileDescriptor> ownStream(Path file) {
        return ReadFailure.isSameFile(file, Path.of("/dev/stdout"))
                ? Optional.of(FileDescriptor.out)
                : ReadFailure.isSameFile(file, Path.of("/dev/stderr"))
                        ? Optional.of(FileDescriptor.err)
                        : Optional.empty();
    }

    private static Optional<String> protectedByPath(Places places, Path target) {
        for (HookFile hooks : Configuration.load(places).files()) {
            if (ReadFailure.isSameFile(target, hooks.path()) || target.equals(realPath(hooks.path()))) {
                return Optional.of("a file of hooks");
            }
        }
        String name = String.valueOf(target.getFileName());
        Stream<Path> ownFolders =
                Stream.of(places.studioDir(), StudioHome.under(places.home()).folder());
        if (name.endsWith(".json") && ownFolders.map(OutputFile::realPath).anyMatch(target::startsWith)) {
            return Optional.of("one of the studio's own files");
        }
        return name.endsWith(".jsonl") && Files.exists(target) ? Optional.of("a recording") : Optional.empty();
    }

    private static Optional<String> protectedByContent(Path target) throws IOException {
        String head;
        try (InputStream in = Files.newInputStream(target)) {
            head = Words.withoutBom(new String(in.readNBytes(HEAD_BYTES), UTF_8));
        }
        if (SCRIPT_OR_HOOKS.matcher(head).lookingAt()) {
            return Optional.of("a script or a file of hooks");
        }
        boolean named = target.toString().matches("(?is).*\\.(md|markdown|html?|svg)");
        boolean log = head.contains("\n{\"") || head.contains("\n[");
        boolean page = PAGE.matcher(head).lookingAt() && (named || !log);
        return !page && DATA.matcher(head).find()
                ? Optional.of("it may be a recording or a settings file")
                : Optional.empty();
    }

    /** The path with every link followed, as far as it exists. */
    private static Path realPath(Path file) {
        try {
            Path target = SafeWriter.resolved(file);
            Path parent = target.getParent();
            return Files.exists(target) || parent == null
                    ? target.toRealPath()
                    : realPath(parent)
                            .resolve(requireNonNull(target.getFileName()))
                            .normalize();
        } catch (IOException loop) {
            return file.toAbsolutePath();
        }
    }
}
