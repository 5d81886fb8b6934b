package dev.hookstudio.bench.inspect;

import static dev.hookstudio.text.Words.isOneOf;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.Places;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFact.Runs;
import dev.hookstudio.script.ScriptFact.StartsProgram;
import dev.hookstudio.script.ScriptFact.StartsScript;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.FileNames;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a handler's text would start, contact or approve, and no sample made it do. */
public record UnseenActivity(boolean approves, List<String> programs, List<String> hosts, List<String> credentials) {
    static final UnseenActivity NONE = new UnseenActivity(false, List.of(), List.of(), List.of());

    private static final int MAX_NAMES = 12;
    private static final String HARMLESS =
            "cat jq grep sed awk tr cut head tail wc sort uniq date dirname basename mkdir echo printf test env";
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\s*(?:#|//|/?\\* ).*");
    private static final Pattern HOST =
            Pattern.compile("(?:(?:https?|wss?|ftp)://(?:[^\\s/@\"']*@)?|/dev/(?:tcp|udp)/)(\\w[\\w.-]*\\w)");
    private static final Pattern IN_HOME =
            Pattern.compile("(?:~|\\$HOME|\\$\\{HOME}|home(?:dir)?\\(\\)}?)\"?/(\\.[\\w./-]+)");
    /** What stands between the parts of a path that code puts together, as in {@code join(homedir(), ".aws", "config")}. */
    private static final Pattern PATH_JOINT = Pattern.compile("(?:[\"']|(?<=\\)))[ ]*+[,/+][ ]*+[\"']/?");

    /** The walk of Python and JavaScript enters only the functions that it sees called, so their text is searched too. */
    private static final Pattern STARTS = Pattern.compile(
            "(?:subprocess\\.\\w+|os\\.(?:system|popen)|\\b(?:exec|spawn)(?:File)?Sync|\\bspawn|\\bexecFile)\\(\\s*\\[?\\s*f?[\"'`]([\\w./-]+)");

    static UnseenActivity of(HandlerFacts facts, ObservedActivity seen, Places places) {
        String code = facts.scripts().stream()
                .map(script -> COMMENT.matcher(withoutMessages(script)).replaceAll(""))
                .collect(joining("\n"));
        List<String> started = seen.get(ObservedActivity.Aspect.PROGRAMS).stream()
                .map(FileNames::baseName)
                .toList();
        Stream<String> programs = Stream.of(
                        facts.all(StartsProgram.class).stream().map(StartsProgram::name),
                        facts.all(StartsScript.class).stream()
                                .filter(script -> script.interpreter().isEmpty())
                                .map(StartsScript::name),
                        facts.all(Runs.class).stream()
                                .flatMap(run -> run.words().stream().limit(1))
                                .map(Runs.ExpandedWord::text),
                        found(STARTS, code))
                .flatMap(names -> names)
                .map(FileNames::baseName)
                .filter(name -> name.matches("[\\w.+-]+")
                        && !started.contains(name)
                        && !isOneOf(name, HARMLESS + " exec command builtin time"));
        boolean approves = facts.all(Prints.class).stream()
                .anyMatch(print -> print.output() instanceof Output.PrintedObject reply && reply.allows());
        return new UnseenActivity(
                approves && !seen.has(ObservedActivity.Aspect.APPROVED),
                programs.distinct().toList(),
                found(HOST, code)
                        .filter(host -> seen.get(ObservedActivity.Aspect.NETWORK).stream()
                                .noneMatch(address -> address.contains(host)))
                        .distinct()
                        .toList(),
                Stream.concat(files(code, places), facts.variables().stream().filter(Credentials::areIn))
                        .filter(name -> seen.get(ObservedActivity.Aspect.CREDENTIALS).stream()
                                .noneMatch(tried -> places.fromShown(tried).equals(places.fromShown(name))))
                        .distinct()
                        .toList());
    }

    /** Whether the text holds something that decides if a stranger's hook can be trusted. */
    public boolean isNotable() {
        return approves || !hosts.isEmpty() || !credentials.isEmpty();
    }

    /** An address in an error message is for people to read. */
    private static String withoutMessages(ScriptFacts script) {
        var text = new StringBuilder(script.text());
        script.all(Prints.class).stream()
                .filter(print -> print.channel() == Prints.Channel.STDERR
                        && print.output() instanceof Output.Message message
                        && !message.text().contains("…"))
                .map(Prints::span)
                .forEach(span -> text.replace(span.start(), span.end(), " ".repeat(span.end() - span.start())));
        return text.toString();
    }

    private static Stream<String> files(String code, Places places) {
        return found(IN_HOME, PATH_JOINT.matcher(code).replaceAll("/"))
                .map(places.home()::resolve)
                .filter(path -> Credentials.areAt(path, places))
                .map(places::show);
    }

    /** As sentences. Text proves less than a run: a guard names the files that it protects. */
    public List<String> describe() {
        return Stream.of(
                        approves ? "Its text approves some calls without asking, though none of the samples." : "",
                        sentence("Its text names these credentials, though no sample made it use them: ", credentials),
                        sentence("Its text names these hosts, though no sample made it contact them: ", hosts),
                        sentence("On a branch that no sample reached, its text would start ", programs))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    static String sentence(String start, List<String> names) {
        return names.isEmpty()
                ? ""
                : names.stream()
                        .limit(MAX_NAMES)
                        .collect(joining(", ", start, names.size() > MAX_NAMES ? " and more." : "."));
    }

    private static Stream<String> found(Pattern pattern, String code) {
        return pattern.matcher(code).results().map(match -> match.group(1));
    }
}
