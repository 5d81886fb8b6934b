package dev.hookstudio.sandbox.runner;

import dev.hookstudio.sandbox.backend.Box;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.sandbox.watch.MissedPaths;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Hands out one runner's sandboxes: the same one if handlers share their files, otherwise an unused one each. */
final class SandboxPool {
    /** Opens a box. */
    interface Opener {
        Box open() throws IOException, InterruptedException;
    }

    private final boolean shared;
    private final Opener opener;
    private final Map<Box, MissedPaths> open = new ConcurrentHashMap<>();
    private final Deque<Box> spare = new ArrayDeque<>();
    /** Opening and releasing take the read lock, and close() the write lock, so that no box outlives it. */
    private final ReadWriteLock closeLock = new ReentrantReadWriteLock();

    private final AtomicInteger sharing = new AtomicInteger();

    private boolean closed;

    SandboxPool(boolean shared, Opener opener) {
        this.shared = shared;
        this.opener = opener;
    }

    Box acquire() throws IOException, InterruptedException {
        closeLock.readLock().lock();
        try {
            if (closed) {
                throw new InterruptedException();
            }
            synchronized (spare) {
                if (shared && spare.isEmpty()) {
                    spare.push(openBox());
                }
                if (shared) {
                    sharing.incrementAndGet();
                    return spare.getFirst();
                }
                if (!spare.isEmpty()) {
                    return spare.pop();
                }
            }
            return openBox();
        } finally {
            closeLock.readLock().unlock();
        }
    }

    void release(Box box) {
        if (shared) {
            sharing.decrementAndGet();
            return;
        }
        closeLock.readLock().lock();
        try {
            if (box.isUnused()) {
                synchronized (spare) {
                    spare.push(box);
                }
            } else if (open.remove(box) != null) {
                box.close();
            }
        } finally {
            closeLock.readLock().unlock();
        }
    }

    /** Whether several handlers are in one sandbox at this moment. */
    boolean isBeingShared() {
        return sharing.get() > 1;
    }

    MissedPaths missedPaths(Box box) throws InterruptedException {
        MissedPaths paths = open.get(box);
        if (paths == null) {
            throw new InterruptedException();
        }
        return paths;
    }

    void close() {
        closeLock.writeLock().lock();
        try {
            closed = true;
            List<CompletableFuture<Void>> closing = open.keySet().stream()
                    .map(box -> Processes.inBackground(box::close))
                    .toList();
            open.clear();
            closing.forEach(CompletableFuture::join);
        } finally {
            closeLock.writeLock().unlock();
        }
    }

    private Box openBox() throws IOException, InterruptedException {
        Box box = opener.open();
        open.put(box, new MissedPaths(box.layout()));
        return box;
    }
}
