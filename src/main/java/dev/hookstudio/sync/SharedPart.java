package dev.hookstudio.sync;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.sync.PartStamp.SyncedKind;
import dev.hookstudio.text.Checksums;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** One thing that a project shares, and how it is put into a project or taken out of it. */
sealed interface SharedPart {
    String SETTINGS = ".claude/settings.json";

    PartStamp stamp();

    /** Replaces another version of an exclusive part. */
    void add(Drafts.UndoStep step, Places places);

    void remove(Drafts.UndoStep step, Places places);

    record SharedHandler(PartStamp stamp, Handler handler) implements SharedPart {
        static SharedHandler of(Handler handler, Places places) {
            String name = handler.event() + " "
                    + Words.brief(LocalPaths.portable(places).apply(handler.target()), 200);
            return new SharedHandler(new PartStamp(SyncedKind.HANDLER, SETTINGS, name, checksum(handler)), handler);
        }

        @Override
        public void add(Drafts.UndoStep step, Places places) {
            step.edit(
                    places.settings(Layer.PROJECT),
                    document -> HookEdits.add(document, handler.event(), handler.matcher(), handler.fields()));
        }

        @Override
        public void remove(Drafts.UndoStep step, Places places) {
            // Earlier removals have moved it, so it is looked up again.
            step.edit(
                    places.settings(Layer.PROJECT),
                    document -> HookFileReader.read(handler.source(), document.text()).handlers().stream()
                            .filter(other -> checksum(other).equals(stamp.checksum()))
                            .findFirst()
                            .map(found -> HookEdits.remove(document, found.pointer()))
                            .orElse(document));
        }

        /** The order of the fields means nothing, and a formatter may change it. */
        private static String checksum(Handler handler) {
            Map<String, JsonNode> sorted = new TreeMap<>();
            handler.fields().forEachEntry(sorted::put);
            return Checksums.of(Json.compact(Json.array()
                    .add(handler.event())
                    .add(handler.matcher())
                    .add(Json.object().<JsonNode>setAll(sorted))));
        }
    }

    record SharedRule(PartStamp stamp, RuleList list, String text) implements SharedPart {
        static SharedRule of(RuleList list, String text, Places places) {
            String name = LocalPaths.portable(places).apply(text) + " (" + Words.id(list) + ")";
            return new SharedRule(new PartStamp(SyncedKind.RULE, SETTINGS, name, Checksums.of(text)), list, text);
        }

        @Override
        public void add(Drafts.UndoStep step, Places places) {
            step.edit(
                    places.settings(Layer.PROJECT), document -> RuleEdits.add(document, list, TextNode.valueOf(text)));
        }

        @Override
        public void remove(Drafts.UndoStep step, Places places) {
            step.edit(places.settings(Layer.PROJECT), document -> {
                int index = document.valueAt(list.pointer())
                        .valueStream()
                        .map(Json::text)
                        .toList()
                        .indexOf(text);
                return index < 0
                        ? document
                        : RuleEdits.remove(document, list.pointer().then(index));
            });
        }
    }

    /** A row of a list of protections. Its rules and cases are parts of their own. */
    record SharedProtection(PartStamp stamp, Protection protection) implements SharedPart {
        static SharedProtection of(String list, Protection protection, Places places) {
            String name = "of " + LocalPaths.portable(places).apply(protection.title());
            String checksum = Checksums.of(Json.compact(ProtectionFile.json(protection)));
            return new SharedProtection(new PartStamp(SyncedKind.PROTECTION, list, name, checksum), protection);
        }

        @Override
        public void add(Drafts.UndoStep step, Places places) {
            list(places).put(step, protection);
        }

        @Override
        public void remove(Drafts.UndoStep step, Places places) {
            list(places).remove(step, protection);
        }

        private ProtectionFile list(Places places) {
            return new ProtectionFile(
                    places.project().resolve(stamp.file()),
                    Source.settings(Layer.PROJECT, places.settings(Layer.PROJECT)));
        }
    }

    /** A script, its data, or a case. */
    record SharedFile(PartStamp stamp, String text, boolean executable) implements SharedPart {
        static SharedFile of(String file, String text, boolean executable) {
            String checksum = Checksums.of(withoutLayout(file, text));
            return new SharedFile(new PartStamp(SyncedKind.FILE, file, "", checksum), text, executable);
        }

        /** Git may check a file out with other line ends, and a formatter may indent JSON anew. Neither is an edit. */
        private static String withoutLayout(String file, String text) {
            String lines = text.replace("\r\n", "\n");
            try {
                return file.endsWith(".json") ? Json.compact(Json.parse(lines)) : lines;
            } catch (SyntaxException notJson) {
                return lines;
            }
        }

        @Override
        public void add(Drafts.UndoStep step, Places places) {
            Path file = places.project().resolve(stamp.file());
            step.write(file, text);
            if (executable) {
                step.makeExecutable(file);
            }
        }

        @Override
        public void remove(Drafts.UndoStep step, Places places) {
            step.delete(places.project().resolve(stamp.file()));
        }
    }
}
