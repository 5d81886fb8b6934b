package dev.hookstudio.text;

import com.fasterxml.jackson.databind.JsonNode;

/** Works out the splice for one change to a collection, in the style of the text around it. */
interface Splicer {
    /** Adds an entry so that it gets the given position. The key is ignored in a list. */
    TextEdit insert(Tree container, int position, String key, JsonNode value);

    TextEdit replace(Tree container, Tree.Child entry, JsonNode value);

    TextEdit remove(Tree container, Tree.Child entry);

    /** Whether the container was already there, empty, before its only entry was inserted. */
    boolean wasEmpty(Tree container);
}
