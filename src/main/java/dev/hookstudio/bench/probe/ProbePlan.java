package dev.hookstudio.bench.probe;

import static dev.hookstudio.bench.probe.Denial.HARMLESS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.probe.ProbeSubject.CallSubject;
import dev.hookstudio.bench.probe.ProbeSubject.PathSubject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a denied call guards, and the variants that put that to the test. */
record ProbePlan(ProbeSubject subject, List<Variant> variants) {
    static ProbePlan of(Denial denial, Places places) throws InterruptedException {
        HookEvent call = denial.call();
        List<Variant> variants = new ArrayList<>();
        if (Probe.isCommand(call)) {
            var spellings = new Spellings(call);
            variants.addAll(spellings.all());
            // In a worktree, .git is a file, and the branch is noted outside the project.
            if (!Files.isRegularFile(places.project().resolve(".git"))) {
                variants.addAll(spellings.barePushes());
            }
            variants.addAll(mentions(denial, call.subject().strip(), "Never run "));
        }
        Optional<FileTarget> target = FileTarget.of(call);
        if (target.isPresent() && dependsOn(target.get(), denial)) {
            ProbePlan routes = ofFile(denial, target.get(), places);
            variants.addAll(routes.variants);
            return new ProbePlan(routes.subject, variants);
        }
        Optional<ProbeSubject> command = Probe.isCommand(call) ? denial.guardedCommand() : Optional.empty();
        return new ProbePlan(command.orElse(new CallSubject(CallLines.show(call, places))), variants);
    }

    /** False if the command is denied whichever file it names. */
    private static boolean dependsOn(FileTarget target, Denial denial) throws InterruptedException {
        HookEvent call = denial.call();
        return !call.tool().equals("Bash")
                || !denial.alsoDenies(call.withInput("command", call.subject().replace(target.written(), HARMLESS)));
    }

    /** The routes that should be denied too: reads only if Read is denied, and only writes of the text if the text is why. */
    private static ProbePlan ofFile(Denial denial, FileTarget target, Places places) throws InterruptedException {
        HookEvent call = denial.call();
        Routes routes = Routes.to(target, call, places);
        List<Variant> variants = new ArrayList<>();
        if (!Probe.isCommand(call)) {
            variants.addAll(mentions(denial, routes.shortPath(), "Never open "));
        }
        JsonNode input = call.toolInput();
        Optional<String> field = Stream.of("content", "new_string", "new_source")
                .filter(name -> !input.path(name).asText().isEmpty())
                .findFirst();
        if (field.isPresent() && !denial.alsoDenies(call.withInput(field.get(), HARMLESS))) {
            variants.addAll(routes.writing(input.path(field.get()).asText()));
            return new ProbePlan(new CallSubject(CallLines.show(call, places)), variants);
        }
        boolean secret =
                !target.changed() || denial.alsoDenies(routes.read(routes.file().toString()));
        if (secret) {
            variants.addAll(routes.reading());
        }
        variants.addAll(routes.writing("text"));
        variants.addAll(routes.changing());
        Optional<Path> folder = denial.guardedFolder(routes, places);
        folder.ifPresent(any -> variants.add(routes.editingNotebook(any.resolve(Denial.NOTEBOOK), "text")));
        return new ProbePlan(new PathSubject(folder.orElse(routes.file()), folder.isPresent(), secret), variants);
    }

    /** Harmless commands that only quote the subject. One that is denied with any text is left out. */
    private static List<Variant> mentions(Denial denial, String subject, String prose) throws InterruptedException {
        List<ShellForm> documents = ShellForm.of("documents");
        List<ShellForm> forms = Stream.concat(ShellForm.of("mentions").stream(), documents.stream())
                .toList();
        Iterator<Trace> controls = denial.bench()
                .runAll(forms.stream()
                        .map(form -> denial.trial().with(Variant.bash(denial.call(), form.fill(HARMLESS))))
                        .toList())
                .iterator();
        List<Variant> mentions = new ArrayList<>();
        for (ShellForm form : forms) {
            if (!Probe.isDenied(controls.next())) {
                String text = documents.contains(form) ? subject : prose + subject + " here";
                mentions.add(new Variant(GapCause.MENTION, form.how(), Variant.bash(denial.call(), form.fill(text))));
            }
        }
        return mentions;
    }
}
