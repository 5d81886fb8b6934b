package dev.hookstudio.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Checks;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Findings as JSON and as SARIF. */
public final class FindingJson {
    private FindingJson() {}

    public static JsonNode report(Linter.Report report, List<Finding> fixed) {
        ObjectNode json = Json.object();
        json.putArray("findings")
                .addAll(report.findings().stream().map(FindingJson::of).toList());
        json.putArray("ignored")
                .addAll(report.ignored().stream().map(FindingJson::of).toList());
        json.putArray("fixed").addAll(fixed.stream().map(FindingJson::of).toList());
        return json;
    }

    public static JsonNode of(Finding finding) {
        ObjectNode json = Json.object()
                .put("rule", finding.id())
                .put("severity", Words.id(finding.severity()))
                .put("file", finding.file().toString())
                .put("line", finding.line())
                .put("column", finding.column())
                .put("message", finding.message());
        Fix fix = finding.fix();
        if (fix != null) {
            json.putObject("fix")
                    .put("title", fix.title())
                    .put("effect", fix.effect())
                    .put("certain", fix.certain());
        }
        return json;
    }

    /** SARIF 2.1.0. Files inside the root are named from there, and those in the home folder from {@code ~}. */
    public static JsonNode sarif(Linter.Report report, Path root, Configuration config) {
        ObjectNode log = Json.object()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
        ArrayNode rules = run.putObject("tool")
                .putObject("driver")
                .put("name", "Hook Studio")
                .putArray("rules");
        for (Check check : Checks.ALL) {
            ObjectNode entry = rules.addObject().put("id", check.id());
            entry.putObject("shortDescription").put("text", literal(check.info().title()));
            entry.putObject("fullDescription").put("text", literal(check.info().explanation()));
        }
        var shareable = new Shareable(config);
        ArrayNode results = run.putArray("results");
        for (Finding finding : report.findings()) {
            ObjectNode result = results.addObject()
                    .put("ruleId", finding.id())
                    .put("level", finding.severity() == Severity.HINT ? "note" : Words.id(finding.severity()));
            result.putObject("message").put("text", literal(shareable.text(finding.message())));
            ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
            place.putObject("artifactLocation")
                    .put("uri", uri(finding.file(), root, config.places().home()));
            place.putObject("region").put("startLine", finding.line()).put("startColumn", finding.column());
        }
        return log;
    }

    /** In a relative URI, the text before a colon would be read as a scheme. */
    private static String uri(Path file, Path root, Path home) {
        boolean personal = !file.startsWith(root) && file.startsWith(home);
        URI uri = (personal ? home : root).toUri().relativize(file.toUri());
        return uri.isAbsolute()
                ? uri.toASCIIString()
                : (personal ? "~/" : "") + uri.toASCIIString().replace(":", "%3A");
    }

    /** In SARIF, single braces mark a placeholder. */
    private static String literal(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
