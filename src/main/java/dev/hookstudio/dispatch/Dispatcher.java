package dev.hookstudio.dispatch;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.match.Match;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.FileToolPaths;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;

/** Does with an event what Claude Code does: plan, run in parallel, read, merge. */
public final class Dispatcher {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "handler");
        thread.setDaemon(true);
        return thread;
    });

    private final EffectiveConfig config;
    private final Planner planner;

    private final CallDecider calls;
    private final List<Doubt> unread;

    /** {@code realPath} resolves links, which permission rules about paths follow. */
    public Dispatcher(EffectiveConfig config, UnaryOperator<Path> realPath) {
        this.config = config;
        this.planner = new Planner(config);
        this.calls = new CallDecider(config, realPath);
        this.unread = config.unread().stream().<Doubt>map(Doubt.Unread::new).toList();
    }

    public Trace dispatch(HookEvent given, Session session, HandlerRunner runner) throws InterruptedException {
        HookEvent event = FileToolPaths.asHooksSee(given, config.places());
        List<Planner.Candidate> plan = planner.plan(event, session);
        if (!event.name().equals("PreToolUse")) {
            return run(event, plan, runner);
        }
        Optional<Ruling> refused = calls.beforeHooks(event);
        if (refused.isPresent()) {
            var unseen = new Match(Match.Answer.MISS, "A deny rule stops the call before any hook sees it");
            List<Planner.Candidate> skipped = plan.stream()
                    .map(candidate -> new Planner.Candidate(candidate.handler(), unseen))
                    .toList();
            return calls.unseen(run(event, skipped, runner), refused.get());
        }
        return calls.decide(run(event, plan, runner), session.turn(), request -> dispatch(request, session, runner));
    }

    /** What would become of a call in another mode, if its handlers answered as they did. Nothing is run. */
    public Trace inMode(Trace trace, PermissionMode mode, Session session) throws InterruptedException {
        Map<Handler, Execution> known = new HashMap<>();
        trace.allRuns().stream()
                .filter(run -> run.execution() != null)
                .forEach(run -> known.put(run.handler(), requireNonNull(run.execution())));
        return dispatch(
                trace.event().with("permission_mode", mode.id()),
                session,
                HandlerRunner.instant(invocation -> known.getOrDefault(
                        invocation.handler(),
                        Execution.without(Execution.Ending.UNANSWERED, "It was not run in this mode", ""))));
    }

    /** Runs one handler, whether or not the event would choose it. */
    public Trace runAlone(HookEvent event, Handler handler, HandlerRunner runner) throws InterruptedException {
        var requested = new Match(Match.Answer.HIT, "It was run alone, on request");
        return run(
                FileToolPaths.asHooksSee(event, config.places()),
                List.of(new Planner.Candidate(handler, requested)),
                runner);
    }

    private Trace run(HookEvent event, List<Planner.Candidate> plan, HandlerRunner runner) throws InterruptedException {
        boolean parallel = runner.waits()
                && plan.stream().filter(candidate -> candidate.match().hit()).count() > 1;
        if (parallel) {
            return ReplyMerger.merge(event, inParallel(plan, event, runner), unread);
        }
        List<HandlerRun> runs = new ArrayList<>(plan.size());
        for (Planner.Candidate candidate : plan) {
            runs.add(run(candidate, event, runner));
        }
        return ReplyMerger.merge(event, runs, unread);
    }

    private HandlerRun run(Planner.Candidate candidate, HookEvent event, HandlerRunner runner)
            throws InterruptedException {
        Handler handler = candidate.handler();
        Match match = candidate.match();
        if (!match.hit()) {
            var status = match.kind() == Match.Answer.MISS ? HandlerRun.Status.SKIPPED : HandlerRun.Status.UNANSWERED;
            return new HandlerRun(handler, status, match.why(), null, null);
        }
        EventSpec spec = Catalogue.get(event.name());
        Optional<String> refusal = handler.type() == HandlerType.COMMAND ? Optional.empty() : refusal(handler, spec);
        Execution execution = refusal.isPresent()
                ? Execution.without(Execution.Ending.FAILED, refusal.get(), handler.target())
                : runner.run(new Invocation(handler, event, spec, new CapturedOutput(), new CapturedOutput()));
        if (execution.ending() == Execution.Ending.UNANSWERED) {
            return new HandlerRun(handler, HandlerRun.Status.UNANSWERED, match.why(), execution, null);
        }
        Reply reply = ReplyReader.read(handler, event, spec, execution);
        return new HandlerRun(handler, HandlerRun.Status.RAN, match.why(), execution, reply);
    }

    /** Errors that are certain without running anything. */
    private Optional<String> refusal(Handler handler, EventSpec spec) {
        HandlerType type = handler.type();
        if (!spec.takes(type)) {
            return Optional.of(spec.name() + " takes no " + Words.id(type) + " handlers");
        }
        boolean barred = type == HandlerType.HTTP
                && !config.allowedUrls().permits(handler, pattern -> Wildcard.matches(pattern, handler.text("url")));
        return barred ? Optional.of("The URL is not in allowedHttpHookUrls") : Optional.empty();
    }

    private List<HandlerRun> inParallel(List<Planner.Candidate> plan, HookEvent event, HandlerRunner runner)
            throws InterruptedException {
        List<FutureTask<HandlerRun>> futures = new ArrayList<>();
        for (Planner.Candidate candidate : plan) {
            var future = new FutureTask<>(() -> run(candidate, event, runner));
            futures.add(future);
            if (candidate.match().hit()) {
                THREADS.execute(future);
            } else {
                future.run();
            }
        }
        try {
            List<HandlerRun> runs = new ArrayList<>();
            for (FutureTask<HandlerRun> future : futures) {
                runs.add(future.get());
            }
            return runs;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof InterruptedException cancelled) {
                throw cancelled;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            futures.forEach(future -> future.cancel(true));
        }
    }
}
