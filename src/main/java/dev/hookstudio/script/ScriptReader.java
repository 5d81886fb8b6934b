package dev.hookstudio.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.script.syntax.Grammars;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Works out what command handlers do, without running them. What it cannot work out gives no fact.
 *
 * <p>It is safe to share between threads. It caches its results, so make a new one when files change.
 */
public final class ScriptReader {
    /** Longer texts, in chars, give no facts. */
    public static final int SIZE_LIMIT = 500_000;

    private record HandlerKey(Source source, String event, JsonNode fields) {}

    private record SourceKey(ScriptLanguage language, String text) {}

    private final Places places;

    private final Function<Path, Optional<String>> read;
    private final Map<HandlerKey, HandlerFacts> answers = new ConcurrentHashMap<>();
    private final Map<SourceKey, Optional<SyntaxNode>> trees = new ConcurrentHashMap<>();

    /** @param read the text of a file; empty if there is none or it cannot be read */
    public ScriptReader(Places places, Function<Path, Optional<String>> read) {
        this.places = places;
        this.read = read;
    }

    /** A reader that opens no file, for callers that only need to know what a command starts. */
    public static ScriptReader ofCommands(Places places) {
        return new ScriptReader(places, file -> Optional.empty());
    }

    public HandlerFacts of(Handler handler) {
        if (handler.type() != HandlerType.COMMAND || handler.text("shell").equals("powershell")) {
            return HandlerFacts.NONE;
        }
        return answers.computeIfAbsent(
                new HandlerKey(handler.source(), handler.firesOn(), handler.fields()),
                asked -> new HandlerWalk(handler, places, read, this::parse).facts());
    }

    private Optional<SyntaxNode> parse(ScriptLanguage language, String text) {
        return trees.computeIfAbsent(new SourceKey(language, text), parsed -> Grammars.parse(language, text));
    }
}
