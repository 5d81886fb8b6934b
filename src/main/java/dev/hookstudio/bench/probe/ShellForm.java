package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A row of forms.json: a command line with a placeholder in it. In the template, {@code {}} is the text as it is, and
 * {@code {quoted}} and {@code {doubleQuoted}} are the text as one word.
 */
record ShellForm(String how, String template) {
    private static final JsonNode FORMS = Json.parse(Resources.text(ShellForm.class, "forms.json"));
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(|quoted|doubleQuoted)}");

    static List<ShellForm> of(String group) {
        return FORMS.path(group)
                .propertyStream()
                .map(row -> new ShellForm(row.getKey(), row.getValue().asText()))
                .toList();
    }

    String fill(String text) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(placeholder -> Matcher.quoteReplacement(
                        switch (placeholder.group(1)) {
                            case "quoted" -> "'" + text.replace("'", "'\\''") + "'";
                            case "doubleQuoted" -> '"' + text.replaceAll("[\"$`\\\\]", "\\\\$0") + '"';
                            default -> text;
                        }));
    }

    /** Whether more syntax follows the bare text, which a comment or a here-document in it would swallow. */
    boolean hasTrailingSyntax() {
        return template.contains("{}") && !template.endsWith("{}");
    }
}
