package dev.hookstudio.replay.why;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.recording.NewestFirst;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.Relocation;
import dev.hookstudio.recording.SkipListener;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/**
 * The latest denials, questions and hook errors of a recording, newest first.
 *
 * @param hasOutcomes whether anything that was read records outcomes, as only transcripts do
 * @param whole false if older history was left unread that may hold more
 */
public record LatestIncidents(List<Explanation> entries, boolean hasOutcomes, boolean whole) {
    /** About half a second of reading. */
    public static final long USUAL_BYTES = 64L << 20;

    public static LatestIncidents find(
            Configuration config, Recording recording, int limit, long bytes, SkipListener skips)
            throws InterruptedException {
        var latest = new Shortlist(limit, new Relocation(config.places().project()));
        boolean whole = NewestFirst.read(recording, bytes, latest::canTake, Recording.EventSink.of(skips, latest::add));
        var explainer = new Explainer(config);
        List<Explanation> entries = latest.kept.descendingSet().stream()
                .map(one -> explainer.explain(one.entry(), one.incident()))
                .toList();
        return new LatestIncidents(entries, latest.hasOutcomes, whole);
    }

    /** An event without a time gets that of its file. The order tells apart those of one moment. */
    private record DatedIncident(Instant time, long order, RecordedEvent entry, Incident incident) {
        /** A fork repeats the rows of its parent under another session id. */
        boolean isCopyOf(DatedIncident other) {
            HookEvent event = entry.event();
            return time.equals(other.time)
                    && !entry.file().equals(other.entry.file())
                    && event.callId().equals(other.entry.event().callId())
                    && event.subject().equals(other.entry.event().subject())
                    && incident.equals(other.incident);
        }
    }

    /** Keeps the newest few. */
    private static final class Shortlist {
        final TreeSet<DatedIncident> kept =
                new TreeSet<>(Comparator.comparing(DatedIncident::time).thenComparingLong(DatedIncident::order));
        boolean hasOutcomes;

        private final int limit;
        private final Relocation relocation;
        private long seen;

        Shortlist(int limit, Relocation relocation) {
            this.limit = limit;
            this.relocation = relocation;
        }

        boolean canTake(Instant time) {
            return kept.size() < limit || !time.isBefore(kept.first().time());
        }

        void add(RecordedEvent recorded) {
            hasOutcomes |= recorded.recorded() != null;
            List<Incident> incidents = Incident.of(recorded).stream()
                    .map(incident -> incident.withReason(relocation.apply(recorded, incident.reason())))
                    .toList();
            // Mapping paths is the slow part. A session's first event tells the relocation where its project was.
            if (incidents.isEmpty() && !recorded.event().name().equals("SessionStart")) {
                return;
            }
            RecordedEvent entry = relocation.apply(recorded);
            Instant time = entry.instant()
                    .orElseGet(() -> Instant.ofEpochMilli(entry.file().toFile().lastModified()));
            // Backwards, because the one that decided the event comes first, and is the last to have happened.
            for (int i = incidents.size() - 1; i >= 0; i--) {
                keep(new DatedIncident(time, ++seen, entry, incidents.get(i)));
            }
        }

        private void keep(DatedIncident found) {
            var firstOfThatTime = new DatedIncident(found.time(), 0, found.entry(), found.incident());
            if (kept.subSet(firstOfThatTime, found).stream().noneMatch(found::isCopyOf)) {
                kept.add(found);
            }
            if (kept.size() > limit) {
                kept.pollFirst();
            }
        }
    }
}
