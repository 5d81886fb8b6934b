package dev.hookstudio.model;

import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.util.List;

/**
 * Something that Claude must not do, as the user names it: one row of a list of protections.
 *
 * @param subjects the commands, paths or branches. Usually one; several share the message
 * @param message what Claude is told, or the user asked; empty for a standard sentence
 * @param strict also stops reading the files, or any direct commit or push to the branch
 * @param except paths that are left out
 */
public record Protection(
        Guarded kind, List<String> subjects, String message, boolean ask, boolean strict, List<String> except) {
    /** What can be protected. */
    public enum Guarded {
        COMMAND,
        PATH,
        BRANCH
    }

    /** Denies, with the standard sentence. */
    public static Protection of(Guarded kind, String subject) {
        return new Protection(kind, List.of(subject), "", false, false, List.of());
    }

    public Protection withStrict(boolean on) {
        return new Protection(kind, subjects, message, ask, on, except);
    }

    /** Whether both are about the same things, so that one replaces the other. */
    public boolean hasSameSubjects(Protection other) {
        return kind == other.kind && subjects.equals(other.subjects);
    }

    public String title() {
        return (kind == Guarded.BRANCH ? "the branch " : "") + String.join(", ", subjects);
    }

    /** The protection as it is stored: tidied, and without this machine's paths. Throws if it could never stop a call. */
    public Protection checked(Places places) {
        if (subjects.isEmpty() || subjects.stream().anyMatch(String::isBlank)) {
            throw new InputException("Name the " + Words.id(kind) + " to protect.");
        }
        if (subjects.stream().anyMatch(subject -> subject.strip().chars().anyMatch(Character::isISOControl))) {
            throw new InputException("Write the " + Words.id(kind) + " on one line, with plain spaces.");
        }
        List<String> tidy = subjects.stream()
                .map(String::strip)
                .map(subject -> switch (kind) {
                    case COMMAND -> command(subject);
                    case PATH -> path(subject, places);
                    case BRANCH -> branch(subject);
                })
                .distinct()
                .toList();
        return new Protection(kind, tidy, message.strip(), ask, strict && kind != Guarded.COMMAND, except);
    }

    private static String command(String words) {
        ShellLine line = ShellLine.read(words);
        List<ShellCommand> commands = line.commands().stream()
                .filter(command -> !command.substituted())
                .toList();
        boolean single = !commands.isEmpty()
                && commands.stream()
                        .skip(1)
                        .allMatch(command -> command.joinedBy().equals("|"))
                && commands.stream().allMatch(command -> command.redirections().isEmpty())
                && line.constructs().isEmpty();
        if (!single || words.matches("(-|\\w+=).*")) {
            throw new InputException("Give the words of one command, beginning with its program: kubectl delete.");
        }
        return words.matches(".*['\"].*") ? words : words.replaceAll(" +", " ");
    }

    private static String path(String typed, Places places) {
        String path = typed.replace('\\', '/');
        String project = places.project().toString().replace('\\', '/') + "/";
        String home = places.home().toString().replace('\\', '/') + "/";
        if ((path + "/").startsWith(project)) {
            return "./" + path.substring(Math.min(project.length(), path.length()));
        }
        return path.startsWith(home) ? "~/" + path.substring(home.length()) : path;
    }

    private static String branch(String typed) {
        String name = typed.replaceFirst("^(refs/heads|origin)/", "");
        if (name.matches("|HEAD|-.*|.*([ ~^:\\[\\\\]|\\.\\.).*")) {
            throw new InputException("\"" + typed + "\" cannot be the name of a branch.");
        }
        return name;
    }
}
