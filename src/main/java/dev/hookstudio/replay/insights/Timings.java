package dev.hookstudio.replay.insights;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A histogram of times in milliseconds, so that memory does not grow with the number of runs. */
public final class Timings {
    private final NavigableMap<Long, Integer> counts = new TreeMap<>();
    private int size;

    public void add(long millis) {
        counts.merge(millis, 1, Integer::sum);
        size++;
    }

    public int size() {
        return size;
    }

    /** By nearest rank; 0 if there are no times. */
    public long percentile(int percent) {
        long rank = ((long) size * percent + 99) / 100;
        for (Map.Entry<Long, Integer> count : counts.entrySet()) {
            rank -= count.getValue();
            if (rank <= 0) {
                return count.getKey();
            }
        }
        return 0;
    }

    @Override
    public String toString() {
        return "median " + percentile(50) + " ms, 95th percentile " + percentile(95) + " ms";
    }
}
