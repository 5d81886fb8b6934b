package dev.hookstudio.script.syntax;

import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSReader;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterBash;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterTypescript;

/** Parses with tree-sitter; no other class uses it. Each native library is loaded on first use. */
public final class Grammars {
    /** Deeper trees are refused, so walks may recurse. */
    static final int DEPTH_LIMIT = 150;

    /** The role of a token that the parser inserted to recover from an error. */
    static final String MISSING = "missing";

    private static final Duration TIME_LIMIT = Duration.ofSeconds(2);
    private static final Map<ScriptLanguage, TSLanguage> LOADED = new ConcurrentHashMap<>();

    static {
        // The app ships the libraries unpacked. Without them, the binding makes temporary copies for each process.
        String jar = System.getProperty("java.class.path", "").split(System.getProperty("path.separator"), 2)[0];
        if (jar.endsWith("hook-studio.jar")) {
            Path libraries = Path.of(jar).toAbsolutePath().resolveSibling("native");
            System.getProperties().putIfAbsent("tree-sitter-lib", libraries.toString());
        }
    }

    private Grammars() {}

    public static Optional<SyntaxNode> parse(ScriptLanguage language, String text) {
        if (text.length() > ScriptReader.SIZE_LIMIT || text.indexOf(0) >= 0) {
            return Optional.empty();
        }
        byte[] bytes = ascii(language, text);
        TSReader reader = (buffer, offset, position) -> {
            int count = Math.max(0, Math.min(buffer.length, bytes.length - offset));
            System.arraycopy(bytes, Math.min(offset, bytes.length), buffer, 0, count);
            return count;
        };
        try (TSParser parser = new TSParser()) {
            parser.setLanguage(LOADED.computeIfAbsent(language, Grammars::load));
            long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
            try (TSTree tree = parser.parseWithOptions(
                    new byte[8192],
                    null,
                    reader,
                    TSInputEncoding.TSInputEncodingUTF8,
                    state -> System.nanoTime() - deadline > 0)) {
                return tree == null ? Optional.empty() : copy(tree, text);
            }
        } catch (LinkageError e) {
            return Optional.empty();
        }
    }

    private static TSLanguage load(ScriptLanguage language) {
        return switch (language) {
            case BASH -> new TreeSitterBash();
            case PYTHON -> new TreeSitterPython();
            case JAVASCRIPT -> new TreeSitterJavascript();
            case TYPESCRIPT -> new TreeSitterTypescript();
        };
    }

    /**
     * Encodes one byte per char, so that byte offsets are char offsets. Non-ASCII chars occur only within words, so a
     * filler will do.
     */
    private static byte[] ascii(ScriptLanguage language, String text) {
        byte[] bytes = new byte[text.length()];
        char filler = language == ScriptLanguage.BASH ? '%' : '_';
        for (int i = 0; i < bytes.length; i++) {
            char c = text.charAt(i);
            if (text.startsWith("\\\r\n", i)) {
                bytes[i++] = ' ';
                bytes[i] = '\\';
            } else if (c == '\uFEFF' && i == 0) {
                bytes[i] = '\n';
            } else {
                bytes[i] = (byte) (c == '\r' ? ' ' : c < 128 ? c : filler);
            }
        }
        return bytes;
    }

    private static Optional<SyntaxNode> copy(TSTree tree, String text) {
        Deque<SyntaxNode> open = new ArrayDeque<>();
        try (TSTreeCursor cursor = new TSTreeCursor(tree.getRootNode())) {
            while (open.size() < DEPTH_LIMIT) {
                TSNode at = cursor.currentNode();
                Span span = new Span(at.getStartByte(), at.getEndByte());
                boolean missing = span.start() == span.end() && at.isMissing();
                String role = missing ? MISSING : Objects.requireNonNullElse(cursor.currentFieldName(), "");
                var node = new SyntaxNode(
                        at.getType().intern(), role.intern(), at.isNamed(), span, text, new ArrayList<>(0));
                if (!open.isEmpty() && !node.is("comment")) {
                    open.element().children().add(node);
                }
                if (cursor.gotoFirstChild()) {
                    open.push(node);
                    continue;
                }
                while (!cursor.gotoNextSibling()) {
                    if (!cursor.gotoParent()) {
                        return Optional.of(node);
                    }
                    node = open.pop();
                }
            }
        }
        return Optional.empty();
    }
}
