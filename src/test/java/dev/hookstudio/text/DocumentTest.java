package dev.hookstudio.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.text.Document.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
    private static final List<String> TEXTS = List.of(
            "a",
            "Edit|Write",
            "true",
            "12",
            "no",
            "",
            " x",
            "a: b # c",
            "\"$DIR\"/x.sh",
            "工具😀",
            "two\nlines",
            "- [x]",
            "\\d",
            "'");
    private static final String HEAD = "---\nname: a\ndescription: \"Use when: 😀 asked\"\n# kept\n";
    private static final String TAIL = "# also kept\nmodel: x\n---\nBody --- \n";
    private static final JsonNode HANDLER = Json.object().put("type", "command").put("command", "echo \"工具: a\" # \\d");

    @Property(seed = "1", tries = 400)
    void anySequenceOfEditsGivesTheIntendedValueAndLeavesOtherTextAlone(
            @ForAll long seed, @ForAll Syntax syntax, @ForAll boolean windows) {
        var random = new Random(seed);
        UnaryOperator<String> saved = text -> windows ? text.replace("\n", "\r\n") : text;
        String head = (windows ? "\uFEFF" : "")
                + saved.apply(syntax == Syntax.JSON ? "{\"odd\" :\t[ 1.50,2 ],\n\t\"hooks\": " : HEAD + "hooks:");
        String tail = saved.apply(syntax == Syntax.JSON ? " ,\n\n\"z\":\"\\u00e9\"}\n" : TAIL);
        ObjectNode intended = Json.object().set("k0", value(random, 3));
        String body = syntax == Syntax.FRONTMATTER
                ? " {}\n"
                : random.nextBoolean() ? Json.compact(intended) : Json.pretty(intended);
        Document document =
                Document.parse(syntax, head + saved.apply(body) + tail).set(Pointer.of("hooks"), intended);
        for (int i = 0; i < 12; i++) {
            document = edit(document, intended, Pointer.of("hooks"), random);
            assertThat(Document.parse(syntax, document.text()).valueAt(Pointer.of("hooks")))
                    .isEqualTo(intended);
            assertThat(document.text())
                    .startsWith(head)
                    .endsWith(tail)
                    .doesNotContainPattern(windows ? "(?<!\r)\n" : "\r");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\n",
                "{}",
                "{}\n",
                "{ }",
                "{\n}\n",
                "{\"a\":1}",
                "{\"hooks\":{}}",
                "{\n  \"hooks\": {}\n}\n",
                "{\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t]\n\t}\n}",
                "\uFEFF{\r\n    \"a\": 1\r\n}\r\n",
                "{\"hooks\": {\"Stop\": [{\"hooks\": []}]}}\n",
                "Body\n",
                "---\nname: a\n---\n",
                "---\ndescription: Use when: 😀 asked\ntools: *\n---\n",
                "---\nhooks: {}\n---\n",
                "---\r\nhooks:\r\n  Stop:\r\n  - hooks:\r\n    - type: command\r\n      command: |\r\n        x\r\n\r\n  # end\r\n---\r\n"
            })
    void addingIsOneInsertionAndRemovingUndoesIt(String original) {
        Syntax syntax = original.startsWith("---") || original.startsWith("Body") ? Syntax.FRONTMATTER : Syntax.JSON;
        Document added = HookEdits.add(Document.parse(syntax, original), "Stop", "", HANDLER);
        TextEdit change = TextEdit.between(original, added.text());
        assertThat(change.end()).isEqualTo(change.start());
        Pointer handler = Pointer.of(
                "hooks", "Stop", added.valueAt(Pointer.of("hooks", "Stop")).size() - 1, "hooks", 0);
        assertThat(added.valueAt(handler)).isEqualTo(HANDLER);
        assertThat(HookEdits.remove(added, handler).text()).isEqualTo(original);
    }

    @Property(seed = "2", tries = 1500)
    void mangledTextParsesOrFailsWithAPlace(@ForAll long seed, @ForAll Syntax syntax) {
        var random = new Random(seed);
        var text = new StringBuilder(Document.parse(syntax, syntax == Syntax.JSON ? "{}\n" : HEAD + TAIL)
                .set(Pointer.of("hooks"), value(random, 3))
                .text());
        for (int i = 0; i < 3; i++) {
            int at = random.nextInt(text.length());
            String junk = "{}[]\"':,-&*!|>\n\t\\#?\0 ";
            text.replace(
                    at,
                    Math.min(text.length(), at + random.nextInt(2)),
                    String.valueOf(junk.charAt(random.nextInt(junk.length()))));
        }
        try {
            assertThat(Document.parse(syntax, text.toString()).root().span().end())
                    .isBetween(0, text.length());
        } catch (SyntaxException e) {
            assertThat(e.offset()).isBetween(0, text.length());
        }
    }

    @Test
    void everydaySlipsAreNamed() {
        assertThatThrownBy(() -> Json.parse("{\"a\": 1,\n}")).hasMessage("JSON allows no comma after the last entry");
        assertThatThrownBy(() -> Json.parse("{ // x\n}")).hasMessage("JSON allows no comments");
        assertThatThrownBy(() -> Json.parse("{\"a\": “b”}")).hasMessageContaining("straight double quotes");
        assertThatThrownBy(() -> Json.parse("{\"a\": \"b\r\n}"))
                .hasMessageContaining("not closed before the end of its line");
        assertThatThrownBy(() -> Json.parse("{\"a\": \"b\tc\"}")).hasMessageContaining("a tab or control character");
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).hasMessageContaining("nesting deeper than 200");
    }

    @Test
    void anEditThatWouldUncoverAHiddenKeyIsRefused() {
        assertThatThrownBy(() ->
                        Document.parse(Syntax.JSON, "{\"a\": 1, \"a\": 2}").remove(Pointer.of("a")))
                .hasMessageContaining("cannot be changed safely");
    }

    @Test
    void aWidgetsEditKeepsTheBomAndMixedLineEnds() {
        var text = new EditorText("\uFEFFa\r\nb\nc\r\n");
        assertThat(text.shown()).isEqualTo("a\nb\nc\n");
        assertThat(text.after(new TextEdit(4, 5, "x\ny")).original()).isEqualTo("\uFEFFa\r\nb\nx\r\ny\r\n");
    }

    /** Makes one random change to the document, and the same to the plain value. */
    private static Document edit(Document document, JsonNode container, Pointer at, Random random) {
        List<Object> keys = container.isArray()
                ? IntStream.range(0, container.size()).<Object>mapToObj(i -> i).toList()
                : container.propertyStream().<Object>map(Map.Entry::getKey).toList();
        JsonNode value = value(random, 2);
        int choice = keys.isEmpty() ? 0 : random.nextInt(6);
        if (choice == 0 && container instanceof ArrayNode list) {
            int index = random.nextInt(list.size() + 1);
            list.insert(index, value);
            return document.insert(at.then(index), value);
        }
        Object key = choice == 0 ? "k" + random.nextInt(9) : keys.get(random.nextInt(keys.size()));
        JsonNode child = key instanceof Integer index ? container.path(index) : container.path(key.toString());
        if (choice > 2 && child.isContainerNode()) {
            return edit(document, child, at.then(key), random);
        }
        if (container instanceof ArrayNode list) {
            if (choice == 1) {
                list.remove((Integer) key);
            } else {
                list.set((Integer) key, value);
            }
        } else if (choice == 1) {
            ((ObjectNode) container).remove(key.toString());
        } else {
            ((ObjectNode) container).set(key.toString(), value);
        }
        return choice == 1 ? document.remove(at.then(key)) : document.set(at.then(key), value);
    }

    private static JsonNode value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 7)) {
            case 0, 1 -> TextNode.valueOf(TEXTS.get(random.nextInt(TEXTS.size())));
            case 2 -> random.nextBoolean() ? IntNode.valueOf(random.nextInt(99)) : BooleanNode.TRUE;
            case 3, 4 ->
                Json.array()
                        .addAll(Stream.generate(() -> value(random, depth - 1))
                                .limit(random.nextInt(4))
                                .toList());
            default -> {
                ObjectNode object = Json.object();
                IntStream.range(0, random.nextInt(4)).forEach(i -> object.set("k" + i, value(random, depth - 1)));
                yield object;
            }
        };
    }
}
