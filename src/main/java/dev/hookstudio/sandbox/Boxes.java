package dev.hookstudio.sandbox;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The boxes of one runner: one for all handlers if they share their files, and otherwise for each one that is as good as new. */
final class Boxes {
    /** Opens a box. */
    interface Opener {
        Box open() throws IOException, InterruptedException;
    }

    private final boolean shared;
    private final Opener opener;
    private final Map<Box, MissedPaths> open = new ConcurrentHashMap<>();
    private final Deque<Box> spare = new ArrayDeque<>();
    /** Boxes open and close side by side, and the end waits for them, so that none outlives it. */
    private final ReadWriteLock end = new ReentrantReadWriteLock();

    private boolean closed;

    Boxes(boolean shared, Opener opener) {
        this.shared = shared;
        this.opener = opener;
    }

    Box acquire() throws IOException, InterruptedException {
        end.readLock().lock();
        try {
            if (closed) {
                throw new InterruptedException();
            }
            synchronized (spare) {
                if (shared && spare.isEmpty()) {
                    spare.push(opened());
                }
                if (!spare.isEmpty()) {
                    return shared ? spare.getFirst() : spare.pop();
                }
            }
            return opened();
        } finally {
            end.readLock().unlock();
        }
    }

    void release(Box box) {
        if (shared) {
            return;
        }
        end.readLock().lock();
        try {
            if (box.isAsNew()) {
                synchronized (spare) {
                    spare.push(box);
                }
            } else if (open.remove(box) != null) {
                box.close();
            }
        } finally {
            end.readLock().unlock();
        }
    }

    MissedPaths missedPaths(Box box) throws InterruptedException {
        MissedPaths paths = open.get(box);
        if (paths == null) {
            throw new InterruptedException();
        }
        return paths;
    }

    void close() {
        end.writeLock().lock();
        try {
            closed = true;
            List<CompletableFuture<Void>> closing = open.keySet().stream()
                    .map(box -> Processes.inBackground(box::close))
                    .toList();
            open.clear();
            closing.forEach(CompletableFuture::join);
        } finally {
            end.writeLock().unlock();
        }
    }

    private Box opened() throws IOException, InterruptedException {
        Box box = opener.open();
        open.put(box, new MissedPaths(box.layout()));
        return box;
    }
}
