package dev.hookstudio.lint.fix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The well-formed value that a malformed one was meant to be. */
public record EntryRepair(String title, boolean certain, UnaryOperator<Document> change) {
    public static Optional<EntryRepair> of(Fault fault, Document document) {
        Pointer at = fault.pointer();
        JsonNode value = document.valueAt(at);
        if (at.isRoot()) {
            return Optional.empty();
        }
        if (fault.kind() == Fault.Cause.MISTYPED_SETTING) {
            return setting(fault, value);
        }
        if (at.last().equals("matcher")) {
            return matcher(at, value);
        }
        if (at.last() instanceof String) {
            return group(value)
                    .map(group -> replace(
                            "Put it in a list of groups", true, at, Json.array().add(group)));
        }
        return at.parent().last().equals("hooks")
                ? handler(at, value)
                : group(value).map(group -> replace("Give it a \"hooks\" list", true, at, group));
    }

    private static Optional<EntryRepair> setting(Fault fault, JsonNode value) {
        Pointer at = fault.pointer();
        if (value.isTextual() && fault.cause().contains("must be a list")) {
            return Optional.of(
                    replace("Put it in a list", false, at, Json.array().add(value)));
        }
        // Switching something on can turn guards off, so that needs a review.
        return unquoted(value)
                .filter(plain -> fault.cause().contains(plain.isBoolean() ? "true or false" : " number"))
                .map(plain -> replace("Write " + plain + " without quotes", !plain.booleanValue(), at, plain));
    }

    private static Optional<EntryRepair> matcher(Pointer at, JsonNode value) {
        if (value.isNull()) {
            return Optional.of(new EntryRepair("Remove the matcher", true, document -> document.remove(at)));
        }
        List<String> names = Json.texts(value);
        return value.isArray() && !names.isEmpty() && names.size() == value.size()
                ? Optional.of(replace("Join the names with |", true, at, TextNode.valueOf(String.join("|", names))))
                : Optional.empty();
    }

    private static Optional<JsonNode> group(JsonNode value) {
        if (value.path("hooks").isArray()) {
            return Optional.of(value);
        }
        ObjectNode group = Json.object();
        JsonNode handler = value.isTextual() ? command(value) : value.deepCopy();
        if (handler instanceof ObjectNode fields && fields.has("matcher")) {
            group.set("matcher", fields.remove("matcher"));
        }
        JsonNode only = handler.size() == 1 && handler.path("hooks").isObject() ? handler.path("hooks") : handler;
        group.putArray("hooks").add(only);
        return only.has("type") || only.has("command") ? Optional.of(group) : Optional.empty();
    }

    private static Optional<EntryRepair> handler(Pointer at, JsonNode value) {
        if (value.isTextual()) {
            return Optional.of(replace("Make it a command handler", true, at, command(value)));
        }
        Optional<HandlerType> type = HandlerType.named(value.path("type").asText());
        if (type.isEmpty()) {
            Optional<String> meant = Words.nearest(
                            value.path("type").asText(),
                            Stream.of(HandlerType.values()).map(Words::id).toList())
                    .or(() -> Optional.of("command").filter(value::has))
                    .or(() -> Optional.of("http").filter(id -> value.has("url")));
            return meant.map(id -> replace("Set \"type\" to " + id, true, at.then("type"), TextNode.valueOf(id)));
        }
        for (Field field : type.get().fields()) {
            if (field.problemIn(value).isPresent()) {
                return unquoted(value.path(field.name()))
                        .filter(plain -> field.problemIn(Json.object().set(field.name(), plain))
                                .isEmpty())
                        .map(plain ->
                                replace("Write " + plain + " without quotes", true, at.then(field.name()), plain));
            }
        }
        return Optional.empty();
    }

    private static Optional<JsonNode> unquoted(JsonNode value) {
        return Optional.of(value.asText())
                .filter(text -> value.isTextual() && text.matches("true|false|[1-9]\\d{0,8}(\\.\\d{1,3})?"))
                .map(Json::parse);
    }

    private static JsonNode command(JsonNode text) {
        return Json.object().put("type", "command").set("command", text);
    }

    private static EntryRepair replace(String title, boolean certain, Pointer at, JsonNode value) {
        return new EntryRepair(title, certain, document -> document.set(at, value));
    }
}
