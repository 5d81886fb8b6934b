package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.ONLY_READS;
import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.shell.ShellWord;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Judges the paths and the {@code cd}s of a Bash line. These ask even where a rule allows the command. */
final class BashPaths {
    /** A folder before {@code ..} could be a link, so the path could lead anywhere. */
    private static final Pattern UP_AFTER_NAME = Pattern.compile("(?:^|/)(?!\\.\\.?/)[^/]++/++\\.\\.(?:/|$)");
    /** All that is in a folder named by a variable, which is all of {@code /} if the variable is empty. */
    private static final Pattern ALL_IN_VARIABLE = Pattern.compile("\\$\\{?+\\w++}?+/\\*?+");
    /** A short name, a device, or an ending that Windows drops. Claude Code minds them on every system. */
    private static final Pattern ODD_ON_WINDOWS = Pattern.compile("~\\d|\\.(?i:con|prn|aux|nul)$|[^./][. ]$");

    private final BashLine line;
    private final RuleIndex allow;
    private final boolean guardsReads;
    private final boolean acceptsEdits;
    /** The {@code cd} after which Claude Code is not sure of the folder, as written. */
    private final Optional<String> unfollowed;

    private final boolean movesFirstAndOnlyReads;

    /** @param guardsReads whether there is any {@code Read} deny rule */
    BashPaths(BashLine line, RuleIndex allow, boolean guardsReads, boolean acceptsEdits) {
        this.line = line;
        this.allow = allow;
        this.guardsReads = guardsReads;
        this.acceptsEdits = acceptsEdits;
        unfollowed =
                First.of(line.unsettlingMoves()).filter(cd -> !line.followsMove).map(BashPaths::shown);
        movesFirstAndOnlyReads = unfollowed.isPresent()
                && line.movesFirst()
                && line.commands.stream().allMatch(BashPaths::onlyReads);
    }

    /** The path, as written, of a critical folder that the line removes or empties. */
    static Optional<String> criticalRemoval(BashLine line, Workspace workspace) {
        return line.files.stream()
                .filter(file -> file.access() == Program.FileAccess.REMOVES)
                .filter(file -> file.word().isLiteral()
                        ? (!file.hasWildcard() || file.word().text().matches("([^*?]*/)?\\*"))
                                && place(line, file)
                                        .filter(place -> workspace.isCritical(place, line.workingFolder))
                                        .isPresent()
                        : ALL_IN_VARIABLE.matcher(file.word().text()).matches())
                .map(file -> file.word().raw())
                .findFirst();
    }

    /** The protected file or folder that the line writes to. */
    static Optional<String> protectedWrite(BashLine line) {
        return line.files.stream()
                .filter(file -> file.access().writes())
                .flatMap(file -> place(line, file).stream())
                .map(Workspace.Location::protectedPart)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** A path, as written, that the line reads outside the working folders. */
    static Optional<String> readOutside(BashLine line) {
        return line.files.stream()
                .filter(file -> file.access().reads()
                        && place(line, file).filter(place -> !place.inside()).isPresent())
                .map(file -> file.word().raw())
                .findFirst();
    }

    /** Where Claude Code takes a path to lead. */
    private static Optional<Workspace.Location> place(BashLine line, SimpleCommand.FileUse file) {
        List<Workspace.Location> places = file.places();
        return places.size() > 1 && line.followsMove ? Optional.of(places.get(1)) : First.of(places);
    }

    Allowance judge() {
        if (line.moves().size() > 1) {
            return Allowance.none("it changes folder more than once");
        }
        return Allowance.ofAll(line.commands, this::command);
    }

    private Allowance command(SimpleCommand command) {
        var started = new Program(command.innermost());
        boolean byXargs = command.program().name.equals("xargs");
        if (started.name.equals("git") && !line.moves().isEmpty()) {
            return Allowance.none(
                    "it runs git in a line with " + shown(line.moves().get(0)));
        } else if (unfollowed.isPresent() && mayWrite(command)) {
            return Allowance.none(shown(command) + " may write, and the line has " + unfollowed.get()
                    + ". A cd is followed only if it comes first, has a path from / or ./, and && joins all the rest");
        } else if (byXargs && started.hasDangerousOptions()) {
            return Allowance.none("xargs could give " + started.name + " any option");
        } else if (byXargs && guardsReads && started.access().reads()) {
            return Allowance.none(
                    "the files that xargs gives " + started.name + " cannot be held against the Read deny rules");
        }
        return Allowance.ofAll(command.files(), file -> file(command, file));
    }

    private Allowance file(SimpleCommand command, SimpleCommand.FileUse file) {
        ShellWord word = file.word();
        String shown = quote(word.raw());
        boolean writes = file.access().writes();
        boolean computed = !word.isLiteral() || (file.redirected() && word.raw().contains("$PWD"));
        if (computed
                ? writes || file.redirected() || command.program().name.equals("find")
                : word.text().contains("$") || word.text().contains("`")) {
            return Allowance.none(
                    "the path " + shown + (computed ? " is only known when it runs" : " has a $ or a backquote"));
        } else if (((writes || file.redirected()) && file.hasWildcard()) || (writes && file.hasBraces())) {
            return Allowance.none(
                    "the path " + shown + " has a wildcard, brackets or braces, which count even in quotes");
        } else if (writes && ODD_ON_WINDOWS.matcher(word.text()).find()) {
            return Allowance.none("on Windows, " + shown + " could name another file");
        } else if (UP_AFTER_NAME.matcher(word.text()).find()) {
            return Allowance.none("the path " + shown + " has .. after a folder's name");
        }
        if (guardsReads && unfollowed.isPresent() && isLost(command, file)) {
            return Allowance.none(
                    "with " + unfollowed.get() + ", " + shown + " cannot be held against the Read deny rules");
        }
        return place(line, file)
                .map(place -> at(place, file))
                .orElseGet(() -> Allowance.doubt("the studio cannot tell where " + shown + " leads"));
    }

    private static boolean mayWrite(SimpleCommand command) {
        Program program = command.program();
        boolean filters = program.name.equals("sed") && new SedCall(program.arguments).filtersInput();
        return (program.access().writes() && !filters)
                || command.files().stream().anyMatch(file -> file.access().writes());
    }

    /** After a {@code cd} that it does not follow, Claude Code still trusts a fixed path in a line that only reads. */
    private boolean isLost(SimpleCommand command, SimpleCommand.FileUse file) {
        return file.isRelative()
                && !command.program().name.equals("cd")
                && (file.redirected()
                        || command.written().words().stream().anyMatch(ShellWord::hasGlob)
                        || !movesFirstAndOnlyReads);
    }

    private static boolean onlyReads(SimpleCommand command) {
        return ReadOnlyForm.of(command.written().words())
                .filter(Allowance::allows)
                .isPresent();
    }

    private Allowance at(Workspace.Location place, SimpleCommand.FileUse file) {
        boolean writes = file.access().writes();
        boolean needsRule = !place.inside() || (writes && file.redirected());
        if (!needsRule
                || file.word().text().equals("/dev/stdin")
                || (writes && !file.redirected() && file.word().text().equals("/dev/null"))) {
            return ONLY_READS;
        }
        List<PermissionRule> rules =
                writes ? allow.edit(place, line.workingFolder, false) : allow.read(place, line.workingFolder, true);
        if (!rules.isEmpty()) {
            return Allowance.by(rules.get(0));
        } else if (!place.inside()) {
            return Allowance.none(quote(file.word().text()) + " is outside the working folders");
        }
        return acceptsEdits
                ? Allowance.acceptedEdit()
                : Allowance.none(
                        "no Edit rule allows writing to " + quote(file.word().text()));
    }

    private static String shown(SimpleCommand command) {
        return quote(ShellWord.raws(command.written().words()));
    }
}
