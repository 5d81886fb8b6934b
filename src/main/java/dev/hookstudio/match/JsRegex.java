package dev.hookstudio.match;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.EcmaError;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** A JavaScript regular expression without flags. Rhino starts slowly, so only real regexes come here. */
final class JsRegex {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(1);
    private static final String DEADLINE = "deadline";
    private static final ContextFactory ENGINE = new ContextFactory() {
        @Override
        protected Context makeContext() {
            Context context = super.makeContext();
            context.setLanguageVersion(Context.VERSION_ES6);
            context.setInterpretedMode(true);
            context.setInstructionObserverThreshold(10_000);
            return context;
        }

        @Override
        protected void observeInstructionCount(Context context, int instructions) {
            if (context.getThreadLocal(DEADLINE) instanceof Long deadline && System.nanoTime() - deadline > 0) {
                throw new CancellationException();
            }
        }
    };
    /** Holds only RegExp, since the other standard objects are slow to set up. */
    private static final Scriptable SCOPE = ENGINE.call(context -> {
        var scope = new NativeObject();
        ScriptRuntime.checkRegExpProxy(context).register(scope, false);
        return scope;
    });

    private @Nullable Scriptable compiled;
    private String problem = "";

    JsRegex(String pattern) {
        RegexDialect.Rewritten rewritten = RegexDialect.rewrite(pattern);
        try {
            Scriptable regex = compile(rewritten.pattern());
            compiled = rewritten.exact() ? regex : null;
        } catch (EcmaError e) {
            problem = isValid(RegexDialect.plainer(rewritten.pattern()))
                    ? ""
                    : e.getErrorMessage().replaceFirst("\\.$", "");
        } catch (StackOverflowError e) {
            compiled = null;
        }
    }

    private static Scriptable compile(String pattern) {
        synchronized (SCOPE) {
            return ENGINE.call(context -> context.newObject(SCOPE, "RegExp", new Object[] {pattern}));
        }
    }

    private static boolean isValid(String pattern) {
        try {
            compile(pattern);
            return true;
        } catch (EcmaError e) {
            return false;
        }
    }

    /** False if the pattern is invalid, or beyond the studio's engine. */
    boolean canRun() {
        return compiled != null;
    }

    /** Why the pattern is invalid; empty if it is valid. */
    String problem() {
        return problem;
    }

    Match.Answer find(String value) {
        if (!canRun()) {
            return Match.Answer.UNKNOWN;
        }
        synchronized (SCOPE) {
            try {
                Object found = ENGINE.call(context -> {
                    context.putThreadLocal(DEADLINE, System.nanoTime() + TIME_LIMIT.toNanos());
                    return ScriptableObject.callMethod(context, compiled, "test", new Object[] {value});
                });
                return Context.toBoolean(found) ? Match.Answer.HIT : Match.Answer.MISS;
            } catch (CancellationException e) {
                return Match.Answer.UNKNOWN;
            }
        }
    }
}
