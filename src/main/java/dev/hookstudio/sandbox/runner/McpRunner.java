package dev.hookstudio.sandbox.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.text.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The studio starts no MCP servers, so a tool's answer is canned or unknown. */
public final class McpRunner {
    private static final Pattern PATH = Pattern.compile("\\$\\{([\\w.]+)}");

    private McpRunner() {}

    public static Execution run(Invocation invocation, CannedAnswers answers) {
        JsonNode event = invocation.event().input();
        JsonNode input = Json.mapTexts(
                invocation.handler().fields().path("input"),
                text -> PATH.matcher(text)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                Json.text(event.at("/" + found.group(1).replace('.', '/'))))));
        String request = invocation.handler().target() + (input.isMissingNode() ? "" : "\n" + Json.pretty(input));
        return answers.mcp().isMissingNode()
                ? Execution.without(Execution.Ending.UNANSWERED, "It needs its MCP server, or a canned answer", request)
                : Execution.of(
                        Execution.Ending.ANSWERED, Json.text(answers.mcp()), 0, "The answer was canned.", request);
    }
}
