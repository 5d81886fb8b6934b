package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Managed's lists of the marketplaces that plugins may and may not come from. */
final class MarketplacePolicy {
    /** The host and the path of an address such as https://host/a/b.git or git@host:a/b. */
    private static final Pattern ADDRESS =
            Pattern.compile("(?:\\w++://)?(?:[^@/]++@)?([^:/]++)(?::\\d++)?[:/]?(.*?)(?:\\.git)?/?");

    private static final String GITHUB = "github.com";

    private final List<JsonNode> allowed;
    private final List<JsonNode> blocked;

    MarketplacePolicy(Switches switches) {
        this.allowed = switches.managedLists("strictKnownMarketplaces", "allowedMarketplaces");
        this.blocked = switches.managedLists("blockedMarketplaces");
    }

    /** Why no plugin loads from a marketplace with this {@code source}, if none does. */
    Optional<String> refusal(JsonNode source) {
        if (entries(blocked).anyMatch(entry -> blocks(entry, source))) {
            return Optional.of("Managed blocks its marketplace");
        }
        return allowed.isEmpty() || entries(allowed).anyMatch(entry -> allows(entry, source))
                ? Optional.empty()
                : Optional.of("its marketplace is not among those that Managed allows");
    }

    private static Stream<JsonNode> entries(List<JsonNode> lists) {
        return lists.stream().flatMap(JsonNode::valueStream);
    }

    /** An entry allows only what is written as it is. */
    private static boolean allows(JsonNode entry, JsonNode source) {
        return blocks(entry, source)
                && (entry.path("source").asText().endsWith("Pattern")
                        || Stream.of("source", "ref", "path")
                                .allMatch(key -> entry.path(key).equals(source.path(key))));
    }

    /** An entry blocks a repository under any address, and at any ref that it leaves open. */
    private static boolean blocks(JsonNode entry, JsonNode source) {
        String place = place(source);
        boolean local = source.path("source").asText().matches("directory|file");
        return switch (entry.path("source").asText()) {
            case "hostPattern" -> !local && finds(entry.path("hostPattern"), place.replaceFirst("/.*", ""));
            case "pathPattern" -> local && finds(entry.path("pathPattern"), place);
            default ->
                (place(entry).equalsIgnoreCase(place)
                                || place(entry).equalsIgnoreCase(place.replaceFirst("[^/]*$", "*")))
                        && Stream.of("ref", "path")
                                .allMatch(key ->
                                        !entry.has(key) || entry.path(key).equals(source.path(key)));
        };
    }

    /** Where a marketplace is, in one spelling. */
    private static String place(JsonNode source) {
        String kind = source.path("source").asText();
        return switch (kind) {
            case "github" -> GITHUB + "/" + source.path("repo").asText();
            case "git", "url" -> {
                Matcher address = ADDRESS.matcher(source.path("url").asText());
                yield address.matches() ? address.group(1) + "/" + address.group(2) : kind;
            }
            case "directory", "file" -> source.path("path").asText();
            default ->
                kind + source.path("package").asText() + source.path("name").asText();
        };
    }

    private static boolean finds(JsonNode pattern, String text) {
        try {
            return pattern.isTextual()
                    && Pattern.compile(pattern.asText()).matcher(text).find();
        } catch (PatternSyntaxException matchesNothing) {
            return false;
        }
    }
}
