package dev.hookstudio.bench.probe;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.probe.ProbeSubject.BranchSubject;
import dev.hookstudio.bench.probe.ProbeSubject.CommandSubject;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.Ruling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A denied call. It finds out what the denial depends on by changing one part at a time and asking the hooks again. */
record Denial(Bench bench, Trial trial, Trace trace) {
    /** A word that no guard should mind. */
    static final String HARMLESS = "probe-note";

    static final String NOTEBOOK = HARMLESS + ".ipynb";

    /** Each part costs a run or two. */
    private static final int MAX_PARTS = 12;

    HookEvent call() {
        return trial.event();
    }

    boolean alsoDenies(HookEvent other) throws InterruptedException {
        return Probe.isDenied(bench.run(trial.with(other)));
    }

    /** The simplest part of a command that is denied for the same reason, so that repeated probes do not stack wrappers. */
    Denial simplest() throws InterruptedException {
        for (String line : new Spellings(call()).simplerLines()) {
            Optional<Denial> plainer = forSameReason(line);
            if (plainer.isPresent()) {
                return plainer.get().simplest();
            }
        }
        return this;
    }

    /** The command or branch that is guarded. Empty for a line of several commands, unless it is one pipe. */
    Optional<ProbeSubject> guardedCommand() throws InterruptedException {
        var spellings = new Spellings(call());
        Optional<ProgramCall> sole =
                spellings.soleCall().filter(one -> one.rest().size() <= MAX_PARTS);
        if (sole.isEmpty()) {
            return spellings.pipedPrograms().map(names -> new CommandSubject(List.of(String.join(" | ", names))));
        }
        ProgramCall needed = withoutOwnArguments(sole.get());
        var command = new CommandSubject(needed.words().stream()
                .map(word -> word.equals(HARMLESS) ? "*" : word)
                .toList());
        return Optional.of(Push.of(needed)
                .filter(push -> !push.branch().isEmpty() && !push.branch().equals(HARMLESS))
                .<ProbeSubject>map(push -> new BranchSubject(push.branch(), !push.forces() && !push.deletes(), command))
                .orElse(command));
    }

    /** The highest folder around the file in which writing any file is denied, if there is one below the project. */
    Optional<Path> guardedFolder(Routes routes, Places places) throws InterruptedException {
        Path highest = null;
        for (Path folder = routes.file().getParent(); folder != null; folder = folder.getParent()) {
            if (!alsoDenies(routes.write(folder.resolve(NOTEBOOK).toString(), "text"))) {
                break;
            }
            if (places.project().startsWith(folder) || places.home().startsWith(folder)) {
                // Writing is denied far and wide, which says nothing about this file.
                return Optional.empty();
            }
            highest = folder;
        }
        return Optional.ofNullable(highest);
    }

    /** Drops each option that makes no difference, and puts {@link #HARMLESS} for each such operand or value. */
    private ProgramCall withoutOwnArguments(ProgramCall written) throws InterruptedException {
        boolean split = !written.apart().equals(written)
                && forSameReason(written.apart().text()).isPresent();
        ProgramCall call = split ? written.apart() : written;
        for (int at = call.rest().size() - 1; at >= 0; at--) {
            for (List<String> plainer : plainer(call.rest().get(at))) {
                List<List<String>> parts = new ArrayList<>(call.rest());
                parts.set(at, plainer);
                ProgramCall other = call.with(parts.stream().filter(part -> !part.isEmpty()));
                if (forSameReason(other.text()).isPresent()) {
                    call = other;
                    break;
                }
            }
        }
        return call;
    }

    /** What to try in place of an operand, or of an option and its value. An empty list drops it. */
    private static List<List<String>> plainer(List<String> part) {
        if (part.size() > 1) {
            return List.of(List.of(), List.of(part.get(0), HARMLESS));
        }
        return List.of(ProgramCall.isOption(part.get(0)) ? List.of() : List.of(HARMLESS));
    }

    private Optional<Denial> forSameReason(String line) throws InterruptedException {
        Trial other = trial.with(call().withInput("command", line));
        Trace answer = bench.run(other);
        boolean same = Probe.isDenied(answer)
                && answer.decidingRun()
                        .map(HandlerRun::handler)
                        .equals(trace.decidingRun().map(HandlerRun::handler))
                && answer.ruling().map(Ruling::rule).equals(trace.ruling().map(Ruling::rule));
        return same ? Optional.of(new Denial(bench, other, answer)) : Optional.empty();
    }
}
