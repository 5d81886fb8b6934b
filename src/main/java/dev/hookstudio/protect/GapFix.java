package dev.hookstudio.protect;

import dev.hookstudio.bench.probe.ClosingRule;
import dev.hookstudio.bench.probe.GapGroup;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.text.Words;
import java.util.List;

/** A change to the Project layer that closes some of a probe's gaps. */
public sealed interface GapFix {
    List<Probe.Tried> closes();

    /** The rule, or the command that adds the protection. */
    String text();

    /** What it is, as the start of a sentence. */
    String noun();

    void draft(Drafts.UndoStep step, Places places);

    default long closedIn(GapGroup group) {
        return group.gaps().stream().filter(closes()::contains).count();
    }

    /** Such as "A deny rule closes 3 of 5". */
    default String effectOn(GapGroup group) {
        int all = group.gaps().size();
        long closed = closedIn(group);
        return noun() + " closes " + (closed < all ? closed + " of " + all : all == 1 ? "it" : "all " + all);
    }

    record RuleFix(ClosingRule rule) implements GapFix {
        @Override
        public List<Probe.Tried> closes() {
            return rule.closes();
        }

        @Override
        public String text() {
            return rule.text();
        }

        @Override
        public String noun() {
            return "A deny rule";
        }

        @Override
        public void draft(Drafts.UndoStep step, Places places) {
            rule.draft(step, places);
        }
    }

    record ProtectionFix(Protection protection, List<Probe.Tried> closes) implements GapFix {
        @Override
        public String text() {
            String strict = protection.kind() == Protection.Guarded.PATH ? " --reading" : " --direct";
            return "hook-studio protect --" + Words.id(protection.kind()) + " "
                    + Words.shellQuoted(protection.subjects().get(0)) + (protection.strict() ? strict : "");
        }

        @Override
        public String noun() {
            return "A protection";
        }

        @Override
        public void draft(Drafts.UndoStep step, Places places) {
            Protections.of(Layer.PROJECT, places).add(step, protection);
        }
    }
}
