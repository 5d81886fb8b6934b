package dev.hookstudio.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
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

/** Asks git, with commands that only read. Whatever looks at the contents of files goes through {@link #detached}. */
record Git(Path folder, Map<String, String> variables) {
    private static final List<String> START =
            List.of("git", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "protocol.allow=never");

    static Git in(Path folder) {
        return new Git(folder, Map.of());
    }

    /**
     * A new, empty repository that borrows another's objects. It has an index of its own and no settings, so there is no
     * hook, filter or monitor that git could run.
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

    /** The answer's one line; empty if git has none. */
    Optional<String> ask(String... arguments) throws InterruptedException {
        try {
            return Optional.of(line(arguments));
        } catch (IOException refused) {
            return Optional.empty();
        }
    }

    String line(String... arguments) throws IOException, InterruptedException {
        return String.join("", list(arguments)).replaceFirst("\n\\z", "");
    }

    List<String> list(String... arguments) throws IOException, InterruptedException {
        return feed(List.of(), arguments);
    }

    /** Both the input and the answer are parted by NUL. */
    List<String> feed(Collection<String> input, String... arguments) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(
                        Stream.concat(START.stream(), Stream.of(arguments)).toList())
                .directory(folder.toFile());
        // Inside a git hook these name the caller's repository and index.
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("GIT_") && !(variables.isEmpty() && name.startsWith("GIT_CONFIG")));
        builder.environment().putAll(variables);
        builder.environment().put("GIT_NO_LAZY_FETCH", "1");
        Process process = builder.start();
        try {
            Future<?> fed = inBackground(() -> {
                try (var writer = process.outputWriter(UTF_8)) {
                    return writer.append(input.stream().map(name -> name + "\0").collect(joining()));
                }
            });
            Future<byte[]> answer = inBackground(process.getInputStream()::readAllBytes);
            Future<byte[]> complaint = inBackground(process.getErrorStream()::readAllBytes);
            if (process.waitFor() != 0) {
                throw new IOException(
                        new String(complaint.get(), UTF_8).lines().findFirst().orElse("git failed"));
            }
            fed.get();
            return Stream.of(new String(answer.get(), UTF_8).split("\0", -1))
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
