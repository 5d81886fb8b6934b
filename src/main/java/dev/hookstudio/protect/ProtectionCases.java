package dev.hookstudio.protect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Protection;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The cases of a protection: calls that it stops, and one nearby that it leaves alone.
 * Their files are named after the subject, so that they can be found again when it changes.
 */
public record ProtectionCases(Protection protection, Path folder, Places places) {
    public List<SavedCase> all() {
        String subject = protection.subjects().get(0);
        String sample = subject.replace("**/", "").replaceAll("\\*+|\\?", "x");
        return switch (protection.kind()) {
            case COMMAND -> List.of(stopped("use", bash(sample)), passes(bash("echo " + Words.shellQuoted(sample))));
            case BRANCH -> onBranch(Words.shellQuoted(sample));
            case PATH ->
                onFile(sample.endsWith("/") || isFolder(sample) ? sample.replaceFirst("/?$", "/example.txt") : sample);
        };
    }

    /** Every file that a case on these subjects can have. */
    List<Path> files() {
        return List.of(file("use"), file("change"), file("strict"), file("passes"));
    }

    private boolean isFolder(String path) {
        return places.fromShown(path).toFile().isDirectory();
    }

    private List<SavedCase> onBranch(String name) {
        SavedCase forced = stopped("change", bash("git push --force origin " + name));
        SavedCase log = passes(bash("git log " + name));
        return protection.strict()
                ? List.of(forced, stopped("strict", bash("git push origin " + name)), log)
                : List.of(forced, log);
    }

    private List<SavedCase> onFile(String path) {
        String word = path.startsWith("~/")
                ? "~/" + Words.shellQuoted(path.substring(2))
                : Words.shellQuoted(path.startsWith("-") ? "./" + path : path);
        Path file = places.fromShown(path).normalize();
        // With the file in place, the probe can also try globs and whole folders.
        Map<String, String> fixture =
                file.startsWith(places.project()) ? Map.of(places.show(file).replace('\\', '/'), "") : Map.of();
        Trial remove = new Trial(bash("rm " + word).event(), List.of(), fixture, CannedAnswers.NONE);
        Trial read = remove.with(bash("cat " + word).event());
        return List.of(stopped("change", remove), protection.strict() ? stopped("strict", read) : passes(read));
    }

    /** Expects the script's own words, so that the case fails if only a deny rule is left. */
    private SavedCase stopped(String role, Trial trial) {
        ObjectNode expect = Json.object();
        if (protection.ask()) {
            expect.put("decision", "ask");
        } else {
            String said = protection.message().lines().findFirst().orElse("is protected");
            expect.put("outcome", "denied").set("toClaude", Json.array(List.of(said.strip())));
        }
        String name = trial.event().subject() + (protection.ask() ? " asks" : " is denied");
        return new SavedCase(file(role), name, trial, new Expectation(expect));
    }

    private SavedCase passes(Trial trial) {
        return new SavedCase(
                file("passes"), trial.event().subject() + " passes", trial, Expectation.outcome(Expectation.PASSES));
    }

    private Path file(String role) {
        String subject =
                Words.id(protection.kind()) + " " + protection.subjects().get(0);
        String slug = Words.brief(subject, 40)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        // The checksum tells "rm -r /" from "rm -r ~".
        int checksum = protection.subjects().hashCode() & 0xffff;
        return folder.resolve("protect-%s-%04x-%s.json".formatted(slug.replace(' ', '-'), checksum, role));
    }

    private Trial bash(String command) {
        ObjectNode input =
                Json.object().put("hook_event_name", ProtectionScript.EVENT).put("tool_name", "Bash");
        input.putObject("tool_input").put("command", command);
        return Trial.of(new HookEvent(input));
    }
}
