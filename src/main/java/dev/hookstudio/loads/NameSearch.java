package dev.hookstudio.loads;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds the existing files that code names: it enters each folder, and takes each file, whose name is spelled. */
final class NameSearch {
    /** Ends a search that a link leads in circles. */
    private static final int MAX_DEPTH = 8;

    final Set<Path> found = new TreeSet<>();

    private final CodeWords words;
    private final HandlerFilesReader reader;
    private final Predicate<Path> mayBeComputed;
    private final Set<Path> entered = new HashSet<>();

    /** @param mayBeComputed the files that count although only their folder is spelled */
    NameSearch(CodeWords words, Collection<Path> folders, Predicate<Path> mayBeComputed, HandlerFilesReader reader) {
        this.words = words;
        this.reader = reader;
        this.mayBeComputed = mayBeComputed;
        folders.forEach(folder -> enter(folder, 0));
    }

    private void enter(Path folder, int depth) {
        if (depth > MAX_DEPTH || !entered.add(folder)) {
            return;
        }
        for (Path child : reader.children(folder)) {
            String name = String.valueOf(child.getFileName());
            boolean named = words.namesFile(name);
            if (named && reader.view.isFolder(child)) {
                enter(child, depth + 1);
            } else if ((named || isComputed(folder, child)) && reader.view.isFile(child)) {
                found.add(child);
            }
        }
    }

    private boolean isComputed(Path folder, Path file) {
        return mayBeComputed.test(file)
                && words.mayCompute(String.valueOf(folder.getFileName()), String.valueOf(file.getFileName()));
    }
}
