package dev.hookstudio.lint.checks;

import dev.hookstudio.model.Catalogue;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tool names that matchers, conditions and scripts are compared with. */
public final class BuiltInTools {

    /** Includes Task, the old name of Agent, which still works. */
    public static final List<String> NAMES = Stream.concat(
                    Catalogue.get("PreToolUse").values().stream(), Stream.of("Task"))
            .toList();
    /** An MCP server's name without a tool, which matches nothing. */
    public static final Pattern MCP_SERVER = Pattern.compile("mcp(?:__(?:(?!__)[\\w-])*+(?:__)?)?");

    private BuiltInTools() {}
}
