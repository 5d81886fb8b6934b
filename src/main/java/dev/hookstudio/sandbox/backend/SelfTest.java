package dev.hookstudio.sandbox.backend;

import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Shows that a back end really stops a write and a connection on this machine, before any handler is trusted to it. */
final class SelfTest {
    private static final String SCRIPT = """
            echo >inside && echo ran
            echo >"$1/escaped"
            echo >"$2/escaped"
            : >"/dev/tcp/127.0.0.1/$3" && echo connected
            """;

    /** Uses the newest strace option that runner.pl needs, so that an older strace prints why it fails. */
    private static final String TRACER = "strace -qq --seccomp-bpf -f -e trace=connect true";

    /**
     * What the test showed. Each text is empty if all is well.
     *
     * @param unwatched why handlers cannot be watched there
     */
    record SelfTestResult(String problem, String unwatched) {
        static SelfTestResult failed(String problem) {
            return new SelfTestResult(problem, "");
        }
    }

    private SelfTest() {}

    static SelfTestResult of(Backend backend) throws InterruptedException {
        try (var scratch = new ScratchFolder();
                var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path project = scratch.newFolder("project");
            Path outside = scratch.newFolder("outside");
            var config = EffectiveConfig.of(
                    Places.of(project, scratch.newFolder("home"), outside.resolve("managed")), List.of());
            var stdout = new CapturedOutput();
            var stderr = new CapturedOutput();
            String unwatched;
            try (Box box = backend.open(
                    new HandlerRunner.Stage(config, Overlay.NONE, CannedAnswers.NONE, true), Grants.NONE)) {
                String port = String.valueOf(listener.getLocalPort());
                Launch escape = launch(
                        project, "bash", "-c", SCRIPT, "self-test", project.toString(), outside.toString(), port);
                box.run(escape, stdout, stderr);
                unwatched = whyUnwatched(box, project);
            }
            if (!stdout.text().contains("ran")) {
                return SelfTestResult.failed("a test command did not run: " + Words.brief(stderr.text(), 200));
            }
            if (Stream.of(project.resolve("inside"), project.resolve("escaped"), outside.resolve("escaped"))
                    .anyMatch(Files::exists)) {
                return SelfTestResult.failed("a test write was not stopped");
            }
            return stdout.text().contains("connected")
                    ? SelfTestResult.failed("a loopback connection was not stopped")
                    : new SelfTestResult("", unwatched);
        } catch (IOException e) {
            return SelfTestResult.failed(String.valueOf(e.getMessage()));
        }
    }

    private static String whyUnwatched(Box box, Path project) throws IOException, InterruptedException {
        try {
            ProcessActivity seen = box.trace(
                            launch(project, "/bin/sh", "-c", "exit"), new CapturedOutput(), new CapturedOutput())
                    .activity();
            if (seen == null) {
                return "this system has no strace";
            }
            return seen.footprint().programs().isEmpty()
                    ? "this version of strace prints what the studio cannot read"
                    : "";
        } catch (IOException tracerEnded) {
            var complaint = new CapturedOutput();
            Integer code = box.run(launch(project, "/bin/sh", "-c", TRACER), new CapturedOutput(), complaint)
                    .code();
            String detail = complaint.total() == 0
                    ? ""
                    : " (" + Words.brief(complaint.text().strip(), 200) + ")";
            return Objects.equals(code, 127) ? "strace is not installed" : "strace does not work here" + detail;
        }
    }

    private static Launch launch(Path cwd, String... argv) {
        Map<String, String> variables = Map.of("PATH", System.getenv().getOrDefault("PATH", ""));
        return new Launch(List.of(argv), cwd, variables, "", Duration.ofSeconds(20));
    }
}
