package dev.hookstudio.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A private temporary folder that goes when it is closed, or else when the studio ends. */
final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Thread atExit;

    /** The action stops whatever may still write to the folder. */
    Scratch(Runnable beforeDeleting) throws IOException {
        this.folder = Files.createTempDirectory(
                        "hook-studio-" + ProcessHandle.current().pid() + "-")
                .toRealPath();
        this.atExit = new Thread(() -> {
            beforeDeleting.run();
            delete(folder.toFile());
        });
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    Path folder() {
        return folder;
    }

    Path newFolder(String name) throws IOException {
        return Files.createDirectories(folder.resolve(name));
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException shuttingDown) {
            return;
        }
        atExit.start();
        Processes.await(() -> {
            atExit.join();
            return true;
        });
    }

    /** Handlers and overlays leave folders without permissions. Links are never followed. */
    private static void delete(File file) {
        if (Files.isDirectory(file.toPath(), NOFOLLOW_LINKS)
                && file.setReadable(true)
                && file.setExecutable(true)
                && file.setWritable(true)) {
            Stream.of(requireNonNullElse(file.listFiles(), new File[0])).forEach(Scratch::delete);
        }
        file.delete();
    }
}
