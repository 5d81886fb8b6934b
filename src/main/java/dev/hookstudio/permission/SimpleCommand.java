package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.text.FileNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command of a Bash call, with what the rest of the line tells about it.
 *
 * @param words with the variables of the same line filled in
 * @param starts where a rule may begin to match: before and after each wrapper and run of assignments. The last is the program
 * @param name the program's base name; empty if there is none
 * @param files its operands that are files, and the files of its redirections
 */
record SimpleCommand(
        ShellCommand written,
        List<ShellWord> words,
        List<Integer> starts,
        String name,
        Program program,
        List<ShellWord> arguments,
        List<FileUse> files) {
    /**
     * @param location null if the path is only known when the command runs
     * @param reached whether deny rules for paths were seen to cover such a use
     */
    record FileUse(
            ShellWord word,
            Workspace.@Nullable Location location,
            boolean reads,
            boolean writes,
            boolean redirected,
            boolean reached) {}

    /** The deny or ask rule that matches. */
    @Nullable
    PermissionRule restrictedBy(RuleIndex rules) {
        for (int start : starts) {
            String first = start < words.size() ? words.get(start).text() : "";
            String base = FileNames.baseName(first);
            if (first.isEmpty() || !(rules.hasRulesFor(first) || rules.hasRulesFor(base))) {
                continue;
            }
            String plain = ShellWord.texts(words.subList(start, words.size()));
            PermissionRule rule = rules.command(plain);
            if (rule == null
                    && base.length() < first.length()
                    && !words.get(start).isAssignment()) {
                rule = rules.command(plain.substring(first.length() - base.length()));
            }
            if (rule == null) {
                rule = rules.command(ShellWord.raws(words.subList(start, words.size())));
            }
            if (rule != null) {
                return rule;
            }
        }
        return null;
    }
}
