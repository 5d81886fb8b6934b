package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Masks what looks like a credential. It goes by patterns, so a reader should still look before sharing. */
public final class Secrets {
    public static final String MASK = "[masked]";

    private static final String NAME =
            "(?:password|passwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|credentials?)";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*(?:" + NAME + "|authorization|cookie)");

    /** Group 1 of each is kept. */
    private static final List<Pattern> PATTERNS = Stream.of(
                    "(?s)()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\\z)",
                    "()\\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza)[\\w-]{16,}",
                    "()\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
                    "()(?<![\\w-])eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]+",
                    "(hooks\\.slack\\.com/services/|discord(?:app)?\\.com/api/webhooks/)[\\w/-]+",
                    "(?i)(\\b(?:bearer|authorization: ?basic) )[\\w.~+/=-]{8,}",
                    "(://[^\\s/:@]{1,100}:)[^\\s/@$]{1,200}(?=@)")
            .map(Pattern::compile)
            .toList();

    private static final Pattern NAMED_VALUE = Pattern.compile("(?i)(" + NAME + "\\\\?[\"']? ?[=:] ?\\\\?[\"']?|--"
            + NAME + " [\"']?)[^\\s\"'\\\\$&;\\[][^\\s\"'\\\\&;]{3,}");

    private static final Pattern FILE = Pattern.compile(
            "(?:^|[/\\\\])(?:\\.env(?:\\.(?!example|sample|template)\\w+)?|id_(?:rsa|ed25519|ecdsa)|credentials(?:\\.json)?|\\.npmrc|\\.netrc)$|\\.pem$");

    private Secrets() {}

    /** Whether files with this name usually hold secrets. */
    public static boolean isSecretFile(String path) {
        return FILE.matcher(path).find();
    }

    public static String mask(String text) {
        return NAMED_VALUE.matcher(maskByShape(text)).replaceAll("$1" + MASK);
    }

    /** Masks only what is a credential by its own shape, whatever it is called. */
    static String maskByShape(String text) {
        String masked = text;
        for (Pattern pattern : PATTERNS) {
            masked = pattern.matcher(masked).replaceAll("$1" + MASK);
        }
        return masked;
    }

    /** Also masks the whole value of a key such as {@code api_key}, unless it only names a variable. */
    public static JsonNode mask(JsonNode value) {
        if (value.isArray()) {
            return Json.array().addAll(value.valueStream().map(Secrets::mask).toList());
        }
        if (!value.isObject()) {
            return Json.mapTexts(value, Secrets::mask);
        }
        ObjectNode copy = Json.object();
        value.forEachEntry((key, child) -> {
            boolean secret = child.isTextual()
                    && SECRET_KEY.matcher(key).matches()
                    && !child.asText().matches("(\\w+ )?\\$\\{?\\w+}?");
            copy.set(key, secret ? TextNode.valueOf(MASK) : mask(child));
        });
        return copy;
    }
}
