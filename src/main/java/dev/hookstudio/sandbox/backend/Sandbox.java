package dev.hookstudio.sandbox.backend;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The best back end that passes its self-test on this machine. The test runs once, when it is first needed. */
public final class Sandbox {
    /** One back end's self-test. The problem is empty if it passed. */
    public record BackendCheck(String backend, String problem) {}

    /**
     * What the self-tests showed, and what to do if none passed.
     *
     * @param unwatched why the back end that passed cannot watch handlers; empty if it can, or if none passed
     */
    public record Readiness(List<BackendCheck> checks, String advice, String unwatched) {
        /** What to tell the user, once, if handlers run in a sandbox that cannot watch them. */
        public Optional<String> whyUnwatched() {
            return unwatched.isEmpty()
                    ? Optional.empty()
                    : Optional.of("Handlers are not watched: " + unwatched
                            + ". A hidden file or the missing network may change a result unnoticed.");
        }

        public Optional<String> backend() {
            return checks.stream()
                    .filter(trial -> trial.problem().isEmpty())
                    .map(BackendCheck::backend)
                    .findFirst();
        }

        public String whyNot() {
            return "There is no sandbox"
                    + (checks.isEmpty()
                            ? ""
                            : " (" + checks.get(checks.size() - 1).problem() + ")") + ". " + advice;
        }
    }

    private final List<Backend> candidates;
    private final String advice;
    private @Nullable Readiness status;
    private @Nullable Backend chosen;

    public Sandbox(List<Backend> candidates, String advice) {
        this.candidates = candidates;
        this.advice = advice;
    }

    public static Sandbox ofThisSystem() {
        OperatingSystem system = OperatingSystem.current();
        if (system == Posix.LINUX) {
            return new Sandbox(
                    Stream.of(Bubblewrap.CopyOnWrite.values())
                            .<Backend>map(Bubblewrap::new)
                            .toList(),
                    "Install bubblewrap, bash and Perl, and allow user namespaces: Ubuntu 24.04 needs an AppArmor profile for bwrap, and a container must be privileged.");
        }
        return system == Posix.MACOS
                ? new Sandbox(
                        List.of(new Seatbelt()),
                        "It needs /usr/bin/sandbox-exec and Perl, and cannot start inside another sandbox.")
                : new Sandbox(List.of(), "None exists for Windows: run the studio in WSL 2, or use match-only.");
    }

    public synchronized Readiness status() throws InterruptedException {
        if (status == null) {
            List<BackendCheck> trials = new ArrayList<>();
            String unwatched = "";
            for (Backend candidate : candidates) {
                SelfTest.SelfTestResult result = SelfTest.of(candidate);
                trials.add(new BackendCheck(candidate.name(), result.problem()));
                if (result.problem().isEmpty()) {
                    chosen = candidate;
                    unwatched = result.unwatched();
                    break;
                }
            }
            status = new Readiness(List.copyOf(trials), advice, unwatched);
        }
        return status;
    }

    /** The back end that this project's handlers really get: one file of another owner can rule out an overlay. */
    public Optional<String> backendFor(EffectiveConfig config) throws InterruptedException {
        status();
        try {
            return chosen == null ? Optional.empty() : Optional.of(chosen.nameFor(config));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens a box, or refuses: there is no falling back to the host. */
    public Box open(HandlerRunner.Stage stage, Grants grants) throws IOException, InterruptedException {
        Readiness tested = status();
        if (chosen == null) {
            throw new InputException(
                    tested.whyNot() + " Nothing was run; --no-sandbox runs handlers on this machine itself.");
        }
        return chosen.open(stage, grants);
    }
}
