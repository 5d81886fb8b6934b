package dev.hookstudio.replay.diff;

import static java.util.stream.Collectors.toSet;

import dev.hookstudio.loads.HandlerFiles;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.text.Resources;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a guard from a logger by its code. Code that cannot be read may do anything. */
final class DecidingCode {
    private static final Set<String> PLAIN_PROGRAMS = names("plain-programs.txt");
    private static final Set<String> PLAIN_MODULES = names("plain-modules.txt");

    private static final Pattern HALT = Pattern.compile("\\bcontinue\\\\?[\"']?\\s*[:=]\\s*[fF]alse");
    private static final Pattern DECISION =
            Pattern.compile("\\b(decision|permissionDecision|updatedInput)\\\\?[\"']?\\s*[:=\\]]");
    /** An exit code that is not written as 0 or 1, and code that is made while it runs. */
    private static final Pattern OTHER_EXIT = Pattern.compile(
            "\\b(exit|return) +[\"']?[$2]|(\\b_?exit|SystemExit|halt_error)\\( *(?![01]? *\\))|\\bexitCode *=(?! *[01]\\b)|\\beval\\b"
                    + "|\\bos\\.exec|(?<![.\\w])exec\\(");

    private static final Pattern STOPS_ON_FAILURE = Pattern.compile("\\bset +-\\w*e|errexit|\\bexec ");

    private DecidingCode() {}

    /** Whether it can block, ask, allow, rewrite or halt, or object to what has been done. */
    static boolean canDecide(HandlerFiles code) {
        Handler handler = code.handler();
        EventSpec spec = Catalogue.get(handler.firesOn());
        boolean heard = spec.canBlock() || spec.block() == EventSpec.BlockEffect.FEEDBACK;
        if (handler.isAsync()) {
            return false;
        }
        if (handler.type() != HandlerType.COMMAND) {
            return spec.canBlock() || (heard && handler.type().asksModel());
        }
        boolean anyFailureStops =
                spec.has(EventSpec.Trait.ANY_FAILURE_STOPS) || handler.fields().has("onFailure");
        return (spec.has(EventSpec.Trait.HALTS) && code.words().matches(HALT))
                || (heard && objects(code))
                || (spec.canBlock() && (anyFailureStops || hasUnreadCode(code.facts()) || passesVerdictOn(code)));
    }

    private static boolean objects(HandlerFiles code) {
        // Make exits with 2 whenever a recipe fails.
        boolean make = code.facts().all(ScriptFact.StartsProgram.class).stream()
                .anyMatch(program -> program.name().equals("make"));
        return (make && !endsWithZero(code))
                || code.words().matches(DECISION)
                || code.words().matches(OTHER_EXIT)
                || code.facts().all(ScriptFact.Exits.class).stream().anyMatch(exit -> exit.code() == 2);
    }

    private static boolean hasUnreadCode(HandlerFacts facts) {
        return facts.scripts().isEmpty()
                || !facts.all(ScriptFact.BreaksSyntax.class).isEmpty()
                || facts.all(ScriptFact.LoadsFile.class).stream().anyMatch(load -> load.file() == null)
                || facts.all(ScriptFact.StartsScript.class).stream()
                        .anyMatch(
                                start -> start.file() == null || !facts.files().contains(start.file()));
    }

    /** Whether the output or the exit code of another program or library may become the handler's. */
    private static boolean passesVerdictOn(HandlerFiles code) {
        HandlerFacts facts = code.facts();
        boolean otherProgram = facts.all(ScriptFact.StartsProgram.class).stream()
                .anyMatch(program -> !PLAIN_PROGRAMS.contains(program.name()));
        boolean otherLibrary = facts.scripts().stream().anyMatch(script -> switch (script.language()) {
            case BASH -> false;
            case PYTHON -> !PLAIN_MODULES.containsAll(PackageVersions.usedBy(code));
            case JAVASCRIPT, TYPESCRIPT -> true;
        });
        boolean printsUnknown = facts.all(ScriptFact.Prints.class).stream()
                .anyMatch(print -> print.channel() == ScriptFact.Prints.Channel.STDOUT
                        && print.output() instanceof Output.Unknown);
        return ((otherProgram || otherLibrary) && printsUnknown) || (otherProgram && !endsWithZero(code));
    }

    private static boolean endsWithZero(HandlerFiles code) {
        return !code.words().matches(STOPS_ON_FAILURE)
                && (code.handler().target().matches("(?s).*\\|\\| *true")
                        || code.facts().all(ScriptFact.Exits.class).stream()
                                .anyMatch(
                                        exit -> exit.code() == 0 && exit.reach().isOutsideBranches()));
    }

    private static Set<String> names(String file) {
        return Resources.rows(DecidingCode.class, file)
                .flatMap(row -> Stream.of(row.split(" ", -1)))
                .collect(toSet());
    }
}
