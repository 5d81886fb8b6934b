package dev.hookstudio.verify;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.sandbox.sealed.SealedProcess;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.verify.Verification.VerifiedCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Asks one Claude Code program about calls. It has passed the {@link Canary}, or there would be no verifier. */
public final class Verifier {
    /** A session slows down as it grows. */
    private static final int CALLS_PER_SESSION = 140;

    /** Calls that may share a session. Skills keep apart, since their {@code allowed-tools} carry over. */
    private record SessionKind(PermissionMode mode, boolean skills) {}

    private final SealedClient client;
    private final ClientSession canary;

    /** Throws an {@link InputException} with the reason if the program cannot be asked safely. */
    public Verifier(Sandbox sandbox, Path program, Places places) throws InterruptedException {
        Optional<String> unavailable = SealedProcess.whyUnavailable(sandbox);
        if (unavailable.isPresent()) {
            throw new InputException(unavailable.get() + " Claude Code is never started without one.");
        }

        this.client = new SealedClient(new ClientInstall(program, places.home()));
        this.canary = Canary.check(client, places);
    }

    /** An interrupt cancels it. The progress is the number of calls that are done. */
    public Verification verify(Configuration config, List<HookEvent> calls, IntConsumer progress)
            throws InterruptedException {
        Permissions permissions = config.effective().permissions();
        var rules = new RuleFiles(config);
        Map<HookEvent, ClientAnswer> answers = new HashMap<>();
        Map<SessionKind, List<HookEvent>> kinds = new LinkedHashMap<>();
        for (HookEvent call : calls) {
            Optional<String> why = whyNotAsked(call, permissions.modeOf(call).orElse(null), rules);
            if (why.isPresent()) {
                answers.put(call, ClientAnswer.none(why.get()));
            } else {
                var kind = new SessionKind(
                        permissions.modeOf(call).orElseThrow(), call.tool().equals("Skill"));
                kinds.computeIfAbsent(kind, first -> new ArrayList<>()).add(call);
            }
        }
        var done = new AtomicInteger(answers.size());
        for (Map.Entry<SessionKind, List<HookEvent>> kind : kinds.entrySet()) {
            List<HookEvent> all = kind.getValue();
            all.sort(Comparator.comparing(HookEvent::cwd));
            for (int start = 0; start < all.size(); start += CALLS_PER_SESSION) {
                List<HookEvent> some = all.subList(start, Math.min(all.size(), start + CALLS_PER_SESSION));
                answers.putAll(new Inquiry(rules, kind.getKey().mode(), permissions.additionalDirectories(), some)
                        .ask(client, canary.tools(), () -> progress.accept(done.incrementAndGet())));
            }
        }
        var judge = new PermissionJudge(permissions, config.places(), new RealPaths());
        return new Verification(
                canary.release(),
                calls.stream()
                        .map(call -> new VerifiedCall(
                                call, verdict(judge, permissions, call), requireNonNull(answers.get(call))))
                        .toList());
    }

    private static CallVerdict verdict(PermissionJudge judge, Permissions permissions, HookEvent call) {
        return permissions
                .modeOf(call)
                .map(mode -> judge.judge(call, mode, Decision.NONE).callVerdict())
                .orElse(CallVerdict.UNKNOWN);
    }

    private static Optional<String> whyNotAsked(HookEvent call, @Nullable PermissionMode mode, RuleFiles rules) {
        String tool = call.tool();

        if (mode == null) {
            return Optional.of("the studio does not know the mode " + Words.brief(call.mode(), 40));
        }
        if (mode == PermissionMode.AUTO || (mode == PermissionMode.PLAN && !rules.disableAutoMode())) {
            return Optional.of("in " + mode.id() + " mode a model judges calls, and there is none offline");
        }
        return SealedClient.TOOLS.contains(tool) || tool.equals("Task") || McpStandIn.offers(tool)
                ? Optional.empty()
                : Optional.of("the studio knows no way to keep " + Words.brief(tool, 40) + " from being carried out");
    }
}
