package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.text.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

@Check.Info(
        id = "backslash-path",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "A path has backslashes",
        explanation = """
        The shell drops unquoted backslashes, on Windows too, and no other system takes them for separators. Forward \
        slashes work everywhere.""")
public final class BackslashPath implements Check {
    private static final Pattern BACKSLASHED = Pattern.compile("[\\w.~$%{}:/-]++(?:\\\\++[\\w. -]++/?)++[\\w./-]*+");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (!hook.handler().isExecForm()) {
            hook.inCommand(Runs.class)
                    .forEach(run -> words(run).forEach(word -> backslashes(hook, run, word, context)));
        }
    }

    /** The grammar ends a word between a closing quote and a backslash, where the shell goes on. */
    private static List<Runs.ExpandedWord> words(LocatedFact<Runs> run) {
        List<Runs.ExpandedWord> words = new ArrayList<>();
        for (Runs.ExpandedWord word : run.fact().words()) {
            boolean continues = !words.isEmpty()
                    && words.get(words.size() - 1).span().end() == word.span().start();
            Runs.ExpandedWord head = continues ? words.remove(words.size() - 1) : null;
            words.add(
                    head == null
                            ? word
                            : new Runs.ExpandedWord(
                                    head.text() + word.text(), head.span().through(word.span())));
        }
        return words;
    }

    private static void backslashes(Hook hook, LocatedFact<Runs> run, Runs.ExpandedWord word, CheckContext context) {
        String raw = word.span().of(run.script().text());
        String path = raw.replaceAll("[\"']", "");
        if (!BACKSLASHED.matcher(path).matches() || path.contains("\\ ")) {
            return;
        }
        Runs.ExpandedWord program = words(run).get(0);
        boolean drive = path.matches("[A-Za-z]:\\\\.*");
        boolean started = word.equals(program)
                || (path.matches("(?i).*\\w\\.(sh|py|[cm]?[jt]s|ps1|rb|exe|bat|cmd)")
                        && !program.text().matches("e?grep|sed|rg|awk|echo|printf"));
        boolean survives = word.text().contains("\\");
        // A whole Windows path that keeps its backslashes is right on the machine that it is for.
        if (drive ? !survives : started) {
            PendingFinding finding = context.report(
                    hook.at(run.script(), word.span()),
                    hook.failure()
                            + (survives
                                    ? " outside Windows: a backslash separates folders only there."
                                    : ": the shell drops the backslashes and looks for " + word.text() + ".")
                            + " Use forward slashes.");
            if (mayExist(path.replaceAll("\\\\+", "/"), hook, context)) {
                hook.offerFix(
                        finding,
                        run.script(),
                        TextEdit.replace(word.span(), raw.replaceAll("\\\\+", "/")),
                        "Use forward slashes",
                        Messages.HOOKS_START,
                        true);
            }
        }
    }

    /** Forward slashes would not mend a path that leads nowhere. */
    private static boolean mayExist(String path, Hook hook, CheckContext context) {
        String filled = path;
        for (Map.Entry<String, String> folder :
                hook.handler().source().placeholders(context.places()).entrySet()) {
            filled = filled.replace("${" + folder.getKey() + "}", folder.getValue())
                    .replace("$" + folder.getKey(), folder.getValue());
        }
        return filled.matches("~.*|.*[$%].*")
                || context.view()
                        .isFile(context.places().project().resolve(filled).normalize());
    }
}
