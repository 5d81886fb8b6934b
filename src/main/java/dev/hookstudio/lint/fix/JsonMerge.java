package dev.hookstudio.lint.fix;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import java.util.Map;

/** Merges JSON into a document, and leaves the rest of its text as it is. */
public final class JsonMerge {

    private JsonMerge() {}

    /** Merges a value into the document. Where both have a scalar, the document's is kept. */
    public static Document merged(Document document, Pointer pointer, JsonNode more) {
        JsonNode kept = document.valueAt(pointer);
        if (kept.isMissingNode()) {
            return document.set(pointer, more);
        }
        if (kept.isArray() && more.isArray()) {
            return appended(document, pointer, more);
        }
        Document changed = document;
        for (Map.Entry<String, JsonNode> member : more.properties()) {
            changed = merged(changed, pointer.then(member.getKey()), member.getValue());
        }
        return changed;
    }

    public static Document appended(Document document, Pointer list, JsonNode items) {
        Document changed = document;
        for (JsonNode item : items) {
            changed = changed.insert(list.then(Integer.MAX_VALUE), item);
        }
        return changed;
    }
}
