package dev.hookstudio.replay.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Runs read-only git commands. Those that read file contents must go through {@link #detached}. */
record Git(Path folder, Map<String, String> variables) {
    private static final List<String> BASE_COMMAND =
            List.of("git", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "protocol.allow=never");

    static Git in(Path folder) {
        return new Git(folder, Map.of());
    }

    /**
     * An empty repository that uses another's objects. It has its own index and no configuration, so git runs none of
     * the user's hooks, filters or monitors.
     */
    static Git detached(Path scratch, Path objects, Path workTree, String commit)
            throws IOException, InterruptedException {
        String home = Files.createTempDirectory(scratch, "git").toString();
        Map<String, String> variables = new HashMap<>(
                Map.of("HOME", home, "XDG_CONFIG_HOME", home, "GIT_CONFIG_NOSYSTEM", "1", "GIT_DIR", home));
        variables.put("GIT_DEFAULT_HASH", commit.length() > 40 ? "sha256" : "sha1");
        variables.put("GIT_WORK_TREE", workTree.toString());
        new Git(workTree, Map.copyOf(variables)).list("init", "--quiet", "--template=");
        variables.put("GIT_OBJECT_DIRECTORY", objects.toString());
        return new Git(workTree, Map.copyOf(variables));
    }

    /** The index file of a {@link #detached} repository. */
    Path index() {
        return Path.of(requireNonNull(variables.get("GIT_DIR")), "index");
    }

    /** The command's output; empty if it fails. */
    Optional<String> tryLine(String... arguments) throws InterruptedException {
        try {
            return Optional.of(line(arguments));
        } catch (IOException failed) {
            return Optional.empty();
        }
    }

    String line(String... arguments) throws IOException, InterruptedException {
        return String.join("", list(arguments)).replaceFirst("\n\\z", "");
    }

    List<String> list(String... arguments) throws IOException, InterruptedException {
        return listWithInput(List.of(), arguments);
    }

    /** Input and output are NUL-separated. */
    List<String> listWithInput(Collection<String> input, String... arguments) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(Stream.concat(BASE_COMMAND.stream(), Stream.of(arguments))
                        .toList())
                .directory(folder.toFile());
        // When the studio runs in a git hook, these would point at the caller's repository and index.
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("GIT_") && !(variables.isEmpty() && name.startsWith("GIT_CONFIG")));
        builder.environment().putAll(variables);
        builder.environment().put("GIT_NO_LAZY_FETCH", "1");
        Process process = builder.start();
        try {
            Future<?> writing = inBackground(() -> {
                try (var writer = process.outputWriter(UTF_8)) {
                    return writer.append(input.stream().map(name -> name + "\0").collect(joining()));
                }
            });
            Future<byte[]> stdout = inBackground(process.getInputStream()::readAllBytes);
            Future<byte[]> stderr = inBackground(process.getErrorStream()::readAllBytes);
            if (process.waitFor() != 0) {
                throw new IOException(
                        new String(stderr.get(), UTF_8).lines().findFirst().orElse("git failed"));
            }
            writing.get();
            return Stream.of(new String(stdout.get(), UTF_8).split("\0", -1))
                    .filter(part -> !part.isEmpty())
                    .toList();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } finally {
            process.destroy();
        }
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        var task = new FutureTask<>(work);
        var thread = new Thread(task, "git");
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
