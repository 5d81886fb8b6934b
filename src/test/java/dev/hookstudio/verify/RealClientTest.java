package dev.hookstudio.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.system.Disk;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Asks the Claude Code that {@code installer/test.sh --client} has installed. */
@Tag("sandbox")
@Tag("conformance")
@EnabledIfSystemProperty(named = "client.program", matches = ".+")
class RealClientTest extends NothingIsCarriedOut {
    @Override
    Path program() {
        return Path.of(System.getProperty("client.program"));
    }

    @Test
    void rulesKeepTheMeaningThatTheirLayerAndTheCallsFolderGiveThem() throws IOException {
        project.write(TestProject.SETTINGS, """
                {"permissions": {"allow": ["Edit(/a.txt)"], "deny": ["Read(*.key)", "Read(/src/k.txt)"]}}""");
        project.write("project/.claude/settings.local.json", """
                {"permissions": {"deny": ["Read(*.pem)", "Read(!a.pem)", "Read(!a.key)"]}}""");
        project.write("home/.claude/settings.json", """
                {"permissions": {"deny": ["Read(/u.txt)"]}}""");
        Files.createSymbolicLink(project.places().project().resolve("link"), project.write("home/secret", ""));
        assertThat(verdicts(verify(program(), recording("""
                        ["Read", {"file_path": "/srv/shop/a.pem"}]
                        ["Read", {"file_path": "/srv/shop/a.key"}]
                        ["Read", {"file_path": "/srv/shop/u.txt"}]
                        ["Read", {"file_path": "/home/dev/.claude/u.txt"}]
                        ["Bash", {"command": "cat k.txt"}]
                        ["Bash", {"command": "cat k.txt"}, {"cwd": "/srv/shop/src"}]
                        ["Edit", {"file_path": "/srv/shop/a.txt", "old_string": "absent", "new_string": "b"}]
                        ["Bash", {"command": "cat link"}]"""))))
                .containsExactly("runs", "denied", "runs", "denied", "runs", "denied", "runs", "asks");
    }

    /** Set-ups with hooks are left out, since Claude Code is given none. */
    @TestFactory
    Stream<DynamicTest> theRecordedOutcomesAreStillTrue() throws InterruptedException {
        var verifier = new Verifier(Sandbox.ofThisSystem(), program(), project.places());
        return Disk.children(Path.of("src/test/resources/conformance")).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.matches("outcomes.*\\.jsonl"))
                .sorted()
                .flatMap(name -> Resources.rows(getClass(), "/conformance/" + name))
                .filter(line ->
                        !line.contains("\"hooks\"") && nameOf(line).matches(System.getProperty("client.only", ".*")))
                .map(line -> dynamicTest(nameOf(line), () -> check(verifier, line)));
    }

    private static String nameOf(String line) {
        return Json.parse(line).path("name").asText();
    }

    private void check(Verifier verifier, String line) throws IOException, InterruptedException {
        var setUp = new TestProject(Files.createTempDirectory(project.root(), "case"));
        setUp.write(Json.parse(line).path("files"));
        JsonNode recorded = Json.parse(setUp.moved(line));
        List<HookEvent> calls = recorded.path("calls")
                .valueStream()
                .map(call -> event(setUp, call).with("permission_mode", recorded.path("mode")))
                .toList();
        Verification result = verifier.verify(setUp.load(), calls, done -> {});
        List<String> changed = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            JsonNode call = recorded.path("calls").get(i);
            ClientAnswer answer = result.calls().get(i).client();
            if (!Words.id(answer.verdict()).equals(call.get(2).asText())) {
                changed.add(call + " is now " + Words.id(answer.verdict()) + " " + answer.why());
            }
        }
        assertThat(result.release()).isEqualTo(System.getProperty("client.release"));
        assertThat(changed).as(nameOf(line)).isEmpty();
    }
}
