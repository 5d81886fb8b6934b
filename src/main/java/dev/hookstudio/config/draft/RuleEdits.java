package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import org.jspecify.annotations.Nullable;

/** Changes to the permission rules and the default mode of one settings file. */
public final class RuleEdits {
    private RuleEdits() {}

    /** Adds a rule last in its list. */
    public static Document add(Document document, RuleList list, JsonNode rule) {
        return document.insert(list.pointer().then(Integer.MAX_VALUE), rule);
    }

    /** Removes a rule, and the list and the {@code permissions} key where they would be left empty. */
    public static Document remove(Document document, Pointer place) {
        Pointer gone = place;
        while (!gone.parent().isRoot() && document.existsForOneEntry(gone.parent())) {
            gone = gone.parent();
        }
        return document.remove(gone);
    }

    /** Null removes the setting. */
    public static Document setMode(Document document, @Nullable PermissionMode mode) {
        Pointer place = PermissionReader.DEFAULT_MODE;
        if (mode != null) {
            return document.set(place, TextNode.valueOf(mode.id()));
        }
        return document.valueAt(place).isMissingNode() ? document : remove(document, place);
    }
}
