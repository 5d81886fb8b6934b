package dev.hookstudio.replay;

import dev.hookstudio.text.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of several parts of a replay. Sessions are never split, and every machine assigns them to the same part. */
public record Shard(int index, int count) {
    public static final Shard ALL = new Shard(1, 1);

    public static Shard parse(String text) {
        Matcher parts = Pattern.compile("([1-9]\\d{0,5})/([1-9]\\d{0,5})").matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
            throw new InputException("--shard must be I/N with I from 1 to N, such as 2/4, not " + text);
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    boolean contains(String session) {
        return Math.floorMod(session.hashCode(), count) == index - 1;
    }
}
