package dev.hookstudio.replay.git;

import java.io.IOException;
import java.util.List;

/** An entry of git's index. It is {@code skipped} if a sparse checkout leaves it out. */
record TrackedFile(String name, String mode, String id, boolean skipped) {
    private static final String SUBMODULE = "160000";

    static List<TrackedFile> in(Git git) throws IOException, InterruptedException {
        return git.list("ls-files", "-z", "-t", "--stage").stream()
                .map(row -> {
                    String[] fields = row.split("[ \t]", 5);
                    return new TrackedFile(fields[4], fields[1], fields[2], fields[0].equals("S"));
                })
                .toList();
    }

    boolean isSubmodule() {
        return mode.equals(SUBMODULE);
    }
}
