package dev.hookstudio.share;

import dev.hookstudio.text.Span;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values of handlers and rules again, in sentences that quote them. */
final class QuotedValues {
    private static final Pattern NAME = Pattern.compile("[\\w-]+");
    private static final int MAX_LEAD = 80;

    /** A plain value could be any word of a sentence, so it is known by the option or the name that leads up to it. */
    private record QuotedValue(String lead, String value) {}

    private final Set<QuotedValue> values = new HashSet<>();
    private final Set<String> oddWords = new HashSet<>();

    QuotedValues(List<MaskedText> commands) {
        for (MaskedText command : commands) {
            command.hiddenWords().stream().filter(Harmless::isOdd).forEach(oddWords::add);
            int leadStart = 0;
            int shownFrom = 0;
            for (Span hidden : command.hidden()) {
                Matcher name = NAME.matcher(command.text()).region(shownFrom, hidden.start());
                while (name.find()) {
                    leadStart = name.start();
                }
                shownFrom = hidden.end();
                String lead = command.text().substring(Math.max(leadStart, hidden.start() - MAX_LEAD), hidden.start());
                String value = hidden.of(command.text());
                if (lead.length() > 1) {
                    values.add(new QuotedValue(lead, value));
                    values.add(new QuotedValue(lead.replaceAll("\\s+", " "), value.replaceAll("\\s+", " ")));
                }
            }
        }
    }

    String hideIn(String sentence) {
        var shown = new BitSet();
        shown.set(0, sentence.length());
        values.forEach(quoted -> hide(quoted, sentence, shown));
        int lastHidden = -2;
        for (var word = MaskedText.WORD.matcher(sentence); word.find(); ) {
            // A value may follow a letter, as in -psecret or after \n.
            if (Stream.of(word.group(), word.group().substring(1)).anyMatch(oddWords::contains)) {
                shown.clear(word.start() - lastHidden <= 1 ? lastHidden : word.start(), word.end());
                lastHidden = word.end();
            }
        }
        return MaskedText.showing(sentence, shown).with(StandIn.FOR_READERS);
    }

    private static void hide(QuotedValue quoted, String sentence, BitSet shown) {
        char[] value = quoted.value().toCharArray();
        for (int at = sentence.indexOf(quoted.lead()); at >= 0; at = sentence.indexOf(quoted.lead(), at + 1)) {
            int start = at + quoted.lead().length();
            int end = Math.min(sentence.length(), start + value.length);
            int same = Arrays.mismatch(value, sentence.substring(start, end).toCharArray());
            if (same < 0) {
                shown.clear(start, end);
            } else if (sentence.startsWith("…", start + same)) {
                // The quotation was cut short.
                shown.clear(start, start + same + 1);
            }
        }
    }
}
