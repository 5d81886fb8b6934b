package dev.hookstudio.sandbox;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Shares the processor's cores out among short watched runs. A handler and its tracer take turns at every call,
 * which costs far less on one core than across two.
 */
final class Cores {
    static final int ANY = -1;
    static final Cores OF_THIS_MACHINE = ofThisMachine();

    /** One run's time on a core. */
    record Turn(int core, Runnable end) implements AutoCloseable {
        static final Turn NONE = new Turn(ANY, () -> {});

        @Override
        public void close() {
            end.run();
        }
    }

    private final BitSet allowed;
    private final int[] numbers;
    private final int[] runs;
    private final Semaphore[] turns;

    Cores(BitSet allowed) {
        // The tracer writes the set into programs' buffers, of which the smallest hold 64 cores.
        this.allowed = allowed.cardinality() > 1 && allowed.length() <= Long.SIZE ? allowed : new BitSet();
        this.numbers = this.allowed.stream().toArray();
        this.runs = new int[this.allowed.length()];
        this.turns = new Semaphore[runs.length];
        Arrays.setAll(turns, core -> new Semaphore(1, true));
    }

    /** Reads a list such as {@code 0-3,8}. */
    static BitSet parse(String list) {
        var cores = new BitSet();
        for (String range : list.strip().split(",", -1)) {
            String[] ends = range.split("-", -1);
            cores.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
        }
        return cores;
    }

    /** All of them as {@code taskset} takes them. */
    String list() {
        return allowed.stream().mapToObj(String::valueOf).collect(joining(","));
    }

    /** All of them as {@code sched_getaffinity} returns them; empty if no run is ever held to one. */
    String bytes() {
        return HexFormat.of().formatHex(allowed.toByteArray());
    }

    /**
     * A core for the next run of a slot. Runs that share one push each other out of its caches, so they take turns,
     * unless they may be an event's handlers, which start together.
     *
     * @param current the core that the slot is on, or {@link #ANY}
     * @param slots the most handlers that its box has run at once. The kernel spreads more than there are cores better
     */
    Turn take(int current, int slots) throws InterruptedException {
        if (slots > numbers.length) {
            return Turn.NONE;
        }
        int core = join(current);
        if (slots > 1) {
            return new Turn(core, () -> leave(core));
        }
        try {
            turns[core].acquire();
        } catch (InterruptedException cancelled) {
            leave(core);
            throw cancelled;
        }
        return new Turn(core, () -> {
            leave(core);
            turns[core].release();
        });
    }

    /** The core with the fewest runs. Moving takes time, so a slot leaves its core only for a free one. */
    private synchronized int join(int current) {
        // Studios that run side by side should not all choose the first.
        int start = ThreadLocalRandom.current().nextInt(numbers.length);
        int best = current == ANY ? numbers[start] : current;
        for (int i = 0; i < numbers.length; i++) {
            int core = numbers[(start + i) % numbers.length];
            if (runs[core] < runs[best] && (current == ANY || runs[core] == 0)) {
                best = core;
            }
        }
        runs[best]++;
        return best;
    }

    private synchronized void leave(int core) {
        runs[core]--;
    }

    private static Cores ofThisMachine() {
        String field = "Cpus_allowed_list:";
        try {
            BitSet allowed = new BitSet();
            for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
                if (line.startsWith(field)) {
                    allowed = parse(line.substring(field.length()));
                }
            }
            allowed.and(parse(Files.readString(Path.of("/sys/devices/system/cpu/online"))));
            return new Cores(allowed);
        } catch (IOException untold) {
            return new Cores(new BitSet());
        }
    }
}
