package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionRule;
import java.util.ArrayList;
import java.util.List;

/** Finds the rules of one list that match a Bash line. */
final class BashRules {
    private BashRules() {}

    /** The allow rules that match a command. */
    static List<PermissionRule> allowing(SimpleCommand command, RuleIndex allow) {
        List<PermissionRule> found = new ArrayList<>();
        RuleTexts.forAllow(command).forEach(form -> found.addAll(allow.command(form)));
        return found;
    }

    /** The rules without a star that spell the line. */
    static List<PermissionRule> onExactLine(BashLine line, RuleIndex rules) {
        List<PermissionRule> found = new ArrayList<>();
        line.asWholeLine.forEach(form -> found.addAll(rules.line(form)));
        return found;
    }

    /** The deny rules for the paths that the line reads or writes. */
    static List<PermissionRule> denyingFiles(BashLine line, RuleIndex deny) {
        List<PermissionRule> found = new ArrayList<>();
        if (line.unchecked.isPresent()) {
            return found;
        }
        for (SimpleCommand.FileUse file : line.files) {
            for (Workspace.Location place : file.places()) {
                if (file.access().reads()) {
                    found.addAll(deny.read(place, line.workingFolder, true));
                }
                if (file.access().writes() && !file.hasBraces() && (file.redirected() || !file.hasWildcard())) {
                    found.addAll(deny.edit(place, line.workingFolder, true));
                }
            }
        }
        return found;
    }

    /** The allow rules that match the line, one of its commands or a file that it redirects into. */
    static List<PermissionRule> allowingAnyPart(BashLine line, RuleIndex allow) {
        List<PermissionRule> found = onExactLine(line, allow);
        if (line.unchecked.isEmpty()) {
            line.judged.forEach(command -> found.addAll(allowing(command, allow)));
        }
        for (SimpleCommand.FileUse file : line.files) {
            if (file.redirected() && file.access().writes()) {
                file.places().forEach(place -> found.addAll(allow.edit(place, line.workingFolder, false)));
            }
        }
        return found;
    }
}
