package dev.hookstudio.bench.probe;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The gaps around one subject that have the same cause. */
public record GapGroup(ProbeSubject subject, GapCause cause, List<Probe.Tried> gaps) {
    public static final String MENTION_ADVICE =
            "The guard takes a mention for the real thing. A protection in its place tells them apart.";

    /** In the order of their first gaps, so that later results only add to the list. */
    public static List<GapGroup> of(List<Probe.Tried> tried) {
        return tried.stream()
                .filter(Probe.Tried::isGap)
                .collect(groupingBy(
                        gap -> Map.entry(gap.subject(), gap.variant().cause()), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(group ->
                        new GapGroup(group.getKey().getKey(), group.getKey().getValue(), group.getValue()))
                .toList();
    }
}
