package dev.hookstudio.lint;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Diffs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each check has two small projects, {@code examples/<id>/faulty} and {@code sound}, which the manual shows. */
class ExamplesTest {
    private static final Path EXAMPLES = Path.of("src/test/resources/dev/hookstudio/lint/examples");
    private static final List<Map.Entry<String, String>> HEADINGS = List.of(
            Map.entry("settings", "Settings"),
            Map.entry("permissions", "Permission rules"),
            Map.entry("script", "Commands and scripts"),
            Map.entry("run", "Runs"));

    @TempDir
    Path root;

    @ParameterizedTest
    @MethodSource("foundByReading")
    void readingFindsOnlyTheFaultyExample(String id) throws IOException {
        assertThat(lint(copy(id, "faulty"))).extracting(Finding::id).contains(id);
        assertThat(lint(copy(id, "sound"))).isEmpty();
    }

    @Tag("sandbox")
    @ParameterizedTest
    @MethodSource("foundByRunning")
    void runningFindsOnlyTheFaultyExample(String id) throws IOException, InterruptedException {
        assertThat(run(copy(id, "faulty"))).extracting(Finding::id).contains(id);
        TestProject sound = copy(id, "sound");
        assertThat(run(sound)).isEmpty();
        assertThat(lint(sound)).isEmpty();
    }

    @Test
    void theRegistryHasEachCheckThatHasExamplesOnce() {
        assertThat(Checks.ALL)
                .extracting(Check::id)
                .containsExactlyInAnyOrder(EXAMPLES.toFile().list());
    }

    @Test
    void theManualShowsEachCheckWithItsExamples() throws IOException {
        var page = new StringBuilder();
        for (Map.Entry<String, String> heading : HEADINGS) {
            page.append("\n## " + heading.getValue() + "\n");
            for (Check check : in(heading.getKey()).toList()) {
                page.append("\n### %s\n\n%s. %s\n\n```diff\n%s```\n"
                        .formatted(
                                check.id(), check.info().title(), check.info().explanation(), diff(check.id())));
            }
        }
        Path generated = Files.writeString(Path.of("target/rules.md"), page);
        assertThat(Files.readString(Path.of("docs/rules.md")))
                .as("the entries, as generated in " + generated)
                .endsWith(page.toString())
                .contains(Checks.ALL.stream().map(check -> "### " + check.id()).toList());
    }

    static Stream<String> foundByReading() {
        List<String> others = foundByRunning().toList();
        return Checks.ALL.stream().map(Check::id).filter(id -> !others.contains(id));
    }

    static Stream<String> foundByRunning() {
        return in("run").map(Check::id);
    }

    private static Stream<Check> in(String room) {
        return Checks.ALL.stream()
                .filter(check -> check.getClass().getPackageName().endsWith("." + room))
                .sorted(Comparator.comparing(Check::id));
    }

    private TestProject copy(String id, String kind) throws IOException {
        var project = new TestProject(root.resolve(kind));
        Path example = EXAMPLES.resolve(id).resolve(kind);
        assertThat(example).isNotEmptyDirectory();
        for (Path name : filesIn(example)) {
            Path target = project.places().project().resolve(realName(name));
            Files.createDirectories(target.getParent());
            Files.copy(example.resolve(name), target, COPY_ATTRIBUTES);
        }
        project.write("project/.git/HEAD", "");
        return project;
    }

    /** The session starts in the folder "web" if the example has one. Whether jq is installed must not matter. */
    private static List<Finding> lint(TestProject project) {
        Places places = project.places();
        Path web = places.project().resolve("web");
        Path start = Files.isDirectory(web) ? web : places.project();
        Stream.of("date", "grep", "jq").forEach(name -> project.write("bin/" + name, "#!/bin/sh\n"));
        return new Linter(List.of(project.root().resolve("bin")))
                .lint(Configuration.load(Places.of(start, places.home(), places.managedDir())))
                .findings();
    }

    private static List<Finding> run(TestProject project) throws InterruptedException {
        HookEvent call = TestProject.bash("sudo ls");
        call.input().withObjectProperty("tool_input").put("timeout", 1000);
        if (project.load().handlers().get(0).event().equals("PostToolUse")) {
            call = call.with("hook_event_name", "PostToolUse")
                    .with("tool_name", "Write")
                    .withInput(
                            "file_path",
                            project.places().project().resolve("notes.md").toString());
        }
        return RunFindings.of(project.run(call));
    }

    /** An example's own .gitignore would hide its files from this repository, so it has another name. */
    private static String realName(Path name) {
        return name.toString().replace("dot.gitignore", ".gitignore");
    }

    private static String diff(String id) throws IOException {
        Path faulty = EXAMPLES.resolve(id).resolve("faulty");
        Path sound = EXAMPLES.resolve(id).resolve("sound");
        var names = new TreeSet<>(filesIn(faulty));
        names.addAll(filesIn(sound));
        var diff = new StringBuilder();
        for (Path name : names) {
            String before = shown(faulty.resolve(name));
            String after = shown(sound.resolve(name));
            Stream<String> lines = before.equals(after)
                    ? before.lines().map(line -> " " + line)
                    : Diffs.unified(before, after).lines().filter(line -> !line.startsWith("@@"));
            diff.append(lines.collect(joining("\n", "# " + realName(name) + "\n", "\n")));
        }
        return diff.toString();
    }

    /** A file's text, with carriage returns and a missing executable bit made visible. */
    private static String shown(Path file) throws IOException {
        String text = Files.exists(file) ? Files.readString(file).replace("\r", "␍") : "";
        return text.startsWith("#!") && !Files.isExecutable(file) ? "(not executable)\n" + text : text;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).map(folder::relativize).toList();
        }
    }
}
