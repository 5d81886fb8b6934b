package dev.hookstudio.ui.layers.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Handler;
import dev.hookstudio.ui.SteppedStudio;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.Typist;
import dev.hookstudio.ui.layers.parts.FormField;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandlerFormViewModelTest {
    private static final String SHARED = """
        {
          "model": "m0",
          "hooks": {
            "PreToolUse": [
              {"matcher": "Bash", "hooks": [
                {"type": "command", "command": "a.sh"},
                {"type": "command", "command": "b.sh"},
                {"type": "command", "command": "c.sh"}]}
            ]
          }
        }
        """;

    @TempDir
    Path root;

    private TestProject project;
    private SteppedStudio stepped;
    private Studio studio;
    private HandlerFormViewModel form;

    private void open(String folder) {
        project = new TestProject(root.resolve(folder));
        project.write(TestProject.SETTINGS, SHARED);
        stepped = new SteppedStudio(project);
        studio = stepped.studio();
        form = new HandlerFormViewModel(studio);
        studio.selection().select(studio.config().handlers().get(1));
    }

    @BeforeEach
    void open() {
        open("one");
    }

    private FormField focus(String name) {
        FormField field = form.field(name);
        studio.hold(form.hold(field), true);
        return field;
    }

    private static void type(FormField field, String keys) {
        keys.codePoints().forEach(key -> field.typed(field.text.get() + Character.toString(key)));
    }

    private List<String> handlers() {
        stepped.poll();
        return studio.config().handlers().stream()
                .map(handler -> handler.matcher() + " " + handler.target())
                .toList();
    }

    private void outside(String old, String now) {
        project.write(TestProject.SETTINGS, project.read(TestProject.SETTINGS).replace(old, now));
    }

    private List<String> upFront() {
        return form.upFront.get().stream().map(input -> input.field.name()).toList();
    }

    @Test
    void onlyTheMatcherTheCommandAndWhatIsSetAreUpFront() {
        assertThat(upFront()).containsExactly("matcher", "command");
        outside("\"b.sh\"", "\"b.sh\", \"timeout\": 5");
        stepped.poll();
        assertThat(upFront()).containsExactly("matcher", "command", "timeout");
    }

    @Test
    void aFieldStaysInItsPlaceWhileItIsTypedIn() {
        form.moreShown.set(true);
        type(form.field("timeout"), "5");
        assertThat(upFront()).doesNotContain("timeout");
        form.moreShown.set(false);
        form.field("timeout").typed("");
        assertThat(upFront()).contains("timeout");
        studio.selection().select(studio.config().handlers().get(0));
        assertThat(upFront()).doesNotContain("timeout");
    }

    @Test
    void aSnapshotOfAnEarlierKeyDoesNotComeBackOverALaterOne() {
        FormField command = focus("command");
        stepped.settle();
        type(command, " x");
        stepped.run(0);
        type(command, "yz");
        stepped.deliver();
        assertThat(command.text.get()).isEqualTo("b.sh xyz");
        assertThat(handlers()).contains("Bash b.sh xyz");
    }

    @Test
    void aBurstOfTypingIsOneStepOfUndo() {
        FormField command = focus("command");
        type(command, " one");
        studio.drafts().endBurst();
        type(command, " two");
        studio.withDrafts(Drafts::undo);
        assertThat(command.text.get()).isEqualTo("b.sh one");
    }

    @Test
    void textThatIsNotValidYetStaysThroughSnapshots() {
        FormField timeout = focus("timeout");
        type(timeout, "1.");
        outside("m0", "m1");
        stepped.poll();
        assertThat(timeout.text.get()).isEqualTo("1.");
        assertThat(timeout.problem.get()).startsWith("Not applied");
        type(timeout, "5");
        assertThat(studio.selection().handler().get().text("timeout")).isEqualTo("1.5");
    }

    @Test
    void aMatcherIsChangedForTheSelectedHandlerAloneUnlessAllAreAskedFor() {
        type(focus("matcher"), "|Edit");
        assertThat(handlers()).containsExactly("Bash a.sh", "Bash c.sh", "Bash|Edit b.sh");
        assertThat(studio.selection().handler().get().target()).isEqualTo("b.sh");
        assertThat(form.groupSize.get()).isEqualTo(3);
        form.changeWholeGroup(true);
        assertThat(studio.drafts().all().get(0).text()).isEqualTo(SHARED.replace("Bash", "Bash|Edit"));
    }

    @Test
    void typingTheOldMatcherAgainLeavesNoSplitBehind() {
        FormField matcher = focus("matcher");
        matcher.typed("Bas");
        matcher.typed("Bash");
        assertThat(studio.drafts().all()).isEmpty();
    }

    @Test
    void anExplanationOfAnEarlierMatcherIsDropped() {
        stepped.settle();
        FormField matcher = form.field("matcher");
        matcher.typed("Read");
        stepped.run(0);
        matcher.typed("Edit.*");
        stepped.step(1);
        stepped.settle();
        assertThat(form.matcherExplanation.get()).contains("Hits: Edit, NotebookEdit");
    }

    @Test
    void anOutsideChangeToTheFocusedValueWaitsAndThenConflictsWithWhatWasTyped() {
        FormField command = focus("command");
        outside("b.sh", "theirs.sh");
        stepped.poll();
        assertThat(command.text.get()).isEqualTo("b.sh");
        assertThat(studio.snapshot().get().held()).hasSize(1);
        type(command, "!");
        studio.whenFresh(() -> {});
        stepped.settle();
        assertThat(command.text.get()).isEqualTo("b.sh!");
        assertThat(studio.snapshot().get().conflicts()).hasSize(1);
    }

    @Test
    void anyInterleavingOfKeysSnapshotsUndoAndOutsideChangesLeavesWhatWasTyped() {
        for (int seed = 0; seed < 24; seed++) {
            open("seed" + seed);
            String name = List.of("command", "matcher", "statusMessage").get(seed % 3);
            FormField field = focus(name);
            var random = new Random(seed);
            var typist = new Typist(stepped, field.text.get());
            int model = 0;
            int added = 0;
            for (int turn = 0; turn < 50; turn++) {
                int roll = random.nextInt(10);
                if (roll == 0) {
                    outside("\"m" + model + '"', "\"m" + (model + 1) + '"');
                    model++;
                    studio.refresh();
                } else if (roll == 1) {
                    outside(
                            "\"PreToolUse\": [\n",
                            "\"PreToolUse\": [\n      {\"hooks\": [{\"type\": \"command\", \"command\": \"new" + added++
                                    + "\"}]},\n");
                    studio.refresh();
                } else {
                    typist.act(random, edit -> field.typed(edit.applyTo(field.text.get())));
                }
                assertThat(field.text.get()).as("seed %d, turn %d", seed, turn).isEqualTo(typist.expected());
                assertThat(form.field(name)).isSameAs(field);
            }
            studio.whenFresh(() -> studio.save(studio.drafts().all(), () -> {}));
            stepped.settle();
            List<Handler> saved = project.load().handlers();
            assertThat(saved).as("seed %d", seed).hasSize(3 + added);
            assertThat(saved)
                    .filteredOn(handler -> List.of("a.sh", "c.sh").contains(handler.target()))
                    .extracting(Handler::matcher)
                    .containsExactly("Bash", "Bash");
            assertThat(saved)
                    .as("seed %d", seed)
                    .anyMatch(handler -> (name.equals("matcher") ? handler.matcher() : handler.text(name))
                            .equals(typist.expected()));
            assertThat(project.read(TestProject.SETTINGS)).contains("\"m" + model + '"');
        }
    }
}
