package dev.hookstudio.protect;

import dev.hookstudio.model.Protection;
import java.util.List;
import java.util.stream.Stream;

/** The deny rules that do part of a protection's job. They hold even where hooks are switched off. */
public final class DenyRules {
    private DenyRules() {}

    public static List<String> of(Protection protection) {
        if (protection.ask() || !protection.except().isEmpty()) {
            return List.of();
        }
        return protection.subjects().stream()
                .flatMap(subject -> switch (protection.kind()) {
                    case COMMAND -> plain(subject).map(words -> "Bash(" + words + " *)");
                    case BRANCH ->
                        plain(subject)
                                .flatMap(name -> Stream.of("--force", "-f")
                                        .map(option -> "Bash(git push " + option + " * " + name + ")"));
                    case PATH -> onPath(protection, subject);
                })
                .toList();
    }

    /** Text that means the same in a rule. */
    private static Stream<String> plain(String text) {
        return Stream.of(text).filter(words -> words.matches("[\\p{L}\\p{N} _./=@~-]+"));
    }

    private static Stream<String> onPath(Protection protection, String path) {
        // No hook sees a call that a rule on its path denies, so Claude would not get the message.
        if (!protection.message().isEmpty()
                || !path.matches("[\\p{L}\\p{N} _./@~*?-]+")
                || path.contains("..")
                || path.equals(".")) {
            return Stream.empty();
        }
        String name = path.replaceFirst("/$", "");
        String anchor = path.startsWith("/") || (name.contains("/") && !path.startsWith("~/")) ? "/" : "";
        String pattern = anchor + path.replaceFirst("^\\./", "") + (path.endsWith("/") ? "**" : "");
        return Stream.of((protection.strict() ? "Read(" : "Edit(") + pattern + ")");
    }
}
