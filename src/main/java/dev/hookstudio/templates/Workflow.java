package dev.hookstudio.templates;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.Repository;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The GitHub workflow that gates a project's pull requests.
 *
 * @param root the repository's folder, since GitHub looks for workflows nowhere else
 */
public record Workflow(Path root, Path project) {
    private static final Pattern SOURCE = Pattern.compile("([\\w.-]+/[\\w.-]+)@([\\w./-]+)");

    public static Workflow of(Path project) {
        return new Workflow(Repository.rootOf(project), project);
    }

    public Path file() {
        return root.resolve(".github/workflows/hooks.yml");
    }

    /** The source is where GitHub finds Hook Studio, as {@code owner/name@ref}. */
    public void draft(Drafts.UndoStep step, String source) {
        Matcher parts = SOURCE.matcher(source);
        if (!parts.matches()) {
            throw new InputException(source + ": not of the form owner/name@ref, such as acme/hook-studio@main");
        }
        if (step.text(file()).isPresent()) {
            throw new InputException(file() + ": it exists, so it was not replaced");
        }
        String folder =
                root.equals(project) ? "." : root.relativize(project).toString().replace(File.separatorChar, '/');
        step.write(
                file(),
                Resources.text(Workflow.class, "workflow.yml")
                        .formatted(parts.group(1), parts.group(2), Json.compact(TextNode.valueOf(folder))));
    }
}
