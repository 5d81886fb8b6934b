package dev.hookstudio.protect;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.bench.cases.LayerCases;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;

/** Adds and removes protections with all that goes with them: the script, its handler, deny rules and cases. */
public record Protections(ProtectionFile list, Places places) {
    public static Protections of(Layer layer, Places places) {
        return new Protections(ProtectionFile.of(layer, places), places);
    }

    /** Replaces a row with the same subjects. Adding what is there changes nothing. */
    public void add(Drafts.UndoStep step, Protection typed) {
        Protection protection = typed.checked(places);
        list.read(step).stream()
                .filter(old -> old.hasSameSubjects(protection) && !old.equals(protection))
                .forEach(old -> removeRulesAndCases(step, old, rules(protection)));
        list.put(step, protection);
        // Any other list is called by a script of the user's own.
        if (list.equals(ProtectionFile.of(list.settings(), places))) {
            ProtectionScript.install(step, list, places);
        }
        for (String rule : rules(protection)) {
            step.edit(
                    list.settings().file(),
                    document -> denied(document).contains(rule)
                            ? document
                            : RuleEdits.add(document, RuleList.DENY, TextNode.valueOf(rule)));
        }
        cases(protection).all().forEach(saved -> caseFiles().add(step, saved));
    }

    /** Also removes its deny rules and its cases. The script and its handler stay. */
    public void remove(Drafts.UndoStep step, Protection protection) {
        list.remove(step, protection);
        removeRulesAndCases(step, protection, List.of());
    }

    public List<String> rules(Protection protection) {
        // In the user's settings, a rule's leading slash does not mean the project.
        return DenyRules.of(protection).stream()
                .filter(rule -> list.settings().layer() != Layer.USER || !rule.matches("\\w+\\(/[^/].*"))
                .toList();
    }

    public ProtectionCases cases(Protection protection) {
        return new ProtectionCases(protection, caseFiles().folder(), places);
    }

    private void removeRulesAndCases(Drafts.UndoStep step, Protection protection, List<String> keptRules) {
        Path settings = list.settings().file();
        for (String rule : rules(protection)) {
            if (!keptRules.contains(rule) && step.text(settings).isPresent()) {
                step.edit(settings, document -> {
                    int index = denied(document).indexOf(rule);
                    return index < 0
                            ? document
                            : RuleEdits.remove(document, RuleList.DENY.pointer().then(index));
                });
            }
        }
        cases(protection).files().stream()
                .filter(file -> step.text(file).isPresent())
                .forEach(step::delete);
    }

    private static List<String> denied(Document document) {
        return document.valueAt(RuleList.DENY.pointer())
                .valueStream()
                .map(Json::text)
                .toList();
    }

    private LayerCases caseFiles() {
        return new LayerCases(list.settings().layer(), places);
    }
}
