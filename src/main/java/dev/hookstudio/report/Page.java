package dev.hookstudio.report;

import static java.util.Map.entry;

import com.samskivert.mustache.Mustache;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.model.About;
import dev.hookstudio.report.diagram.Svg;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A document that can be written as HTML or as Markdown. Every text in it is masked and escaped on the way out.
 *
 * @param summaries what comes before the figure
 */
record Page(String title, String lead, List<Page.Summary> summaries, List<Page.Section> sections) {
    /** The most that is shown of one value. */
    private static final int MAX_CHARS = 4000;

    private static final String FOOTER =
            "Written by Hook Studio. Values, free text and private paths are shown as “…”. ";

    Page(String title, String lead, List<Section> sections) {
        this(title, lead, List.of(), sections);
    }

    /** A heading over a list of single lines. */
    record Summary(String title, String text, List<Line> lines) {}

    /** A name in bold, and what there is to say of it. */
    record Line(String name, String text) {}

    record Section(String title, String text, List<Card> cards) {
        String anchor() {
            return title.replaceAll("\\W", "-");
        }
    }

    /** The tag has the signal's colour, or the accent if there is none. Facts with no text are left out. */
    record Card(@Nullable Signal signal, String tag, String title, String text, List<Fact> facts) {
        Card {
            facts = facts.stream().filter(fact -> !fact.text().isBlank()).toList();
        }

        String toneName() {
            return signal == null ? "plain" : Words.id(signal);
        }
    }

    record Fact(String label, String text, boolean code) {
        static Fact words(String label, String text) {
            return new Fact(label, text, false);
        }

        static Fact code(String label, String text) {
            return new Fact(label, text.stripTrailing(), true);
        }

        /** Unlike a fenced block, an indented one cannot be ended by what it holds. */
        String indented() {
            return text.indent(4).stripTrailing();
        }
    }

    String html(Shareable shareable, String svg) {
        return fill("page.html", Mustache.compiler(), shareable, svg);
    }

    String markdown(Shareable shareable, String mermaid) {
        return fill("page.md", Mustache.compiler().withEscaper(Page::markdownText), shareable, mermaid);
    }

    private String fill(String template, Mustache.Compiler compiler, Shareable shareable, String figure) {
        UnaryOperator<String> safe = text -> cut(Words.printable(shareable.text(text)));
        Map<String, Object> values = Map.ofEntries(
                entry("title", safe.apply(title)),
                entry("lead", safe.apply(lead)),
                entry("colours", Resources.text(Svg.class, "colours.css")),
                entry(
                        "summaries",
                        summaries.stream().map(summary -> mapped(summary, safe)).toList()),
                entry("figure", figure),
                entry(
                        "sections",
                        sections.stream().map(section -> mapped(section, safe)).toList()),
                entry("footer", FOOTER + About.statement()));
        return compiler.emptyStringIsFalse(true)
                .compile(Resources.text(Page.class, template))
                .execute(values);
    }

    private static Summary mapped(Summary summary, UnaryOperator<String> safe) {
        List<Line> lines = summary.lines().stream()
                .map(line -> new Line(safe.apply(line.name()), safe.apply(line.text())))
                .toList();
        return new Summary(safe.apply(summary.title()), safe.apply(summary.text()), lines);
    }

    private static Section mapped(Section section, UnaryOperator<String> safe) {
        List<Card> cards =
                section.cards().stream().map(card -> mapped(card, safe)).toList();
        return new Section(safe.apply(section.title()), safe.apply(section.text()), cards);
    }

    private static Card mapped(Card card, UnaryOperator<String> safe) {
        List<Fact> facts = card.facts().stream()
                .map(fact -> new Fact(fact.label(), safe.apply(fact.text()), fact.code()))
                .toList();
        return new Card(
                card.signal(), safe.apply(card.tag()), safe.apply(card.title()), safe.apply(card.text()), facts);
    }

    private static String cut(String text) {
        if (text.length() <= MAX_CHARS) {
            return text;
        }
        int end = Character.isLowSurrogate(text.charAt(MAX_CHARS)) ? MAX_CHARS - 1 : MAX_CHARS;
        return text.substring(0, end) + "… (" + Words.count(text.length() - end, "more character") + ")";
    }

    private static String markdownText(String text) {
        return text.strip()
                .replaceAll("\\s+", " ")
                .replaceAll("[\\\\`*_\\[\\]#|~$]|^[-+=]|(?<=^\\d{1,9})[.)]", "\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
