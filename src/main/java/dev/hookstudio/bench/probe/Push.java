package dev.hookstudio.bench.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code git push} of one branch, and the other refspecs that do the same to it.
 *
 * @param plain the call without its operands, and without the options that force or delete
 * @param remote empty if the call names none
 * @param branch the branch on the remote; empty if that is whichever is checked out
 */
record Push(ProgramCall plain, String remote, String branch, boolean forces, boolean deletes) {
    private static final String HEADS = "refs/heads/";
    private static final List<String> FORCE = List.of("-f", "--force");
    private static final List<String> DELETE = List.of("-d", "--delete");

    /** Empty for any other command, and for a push of tags or of several branches. */
    static Optional<Push> of(ProgramCall written) {
        ProgramCall call = written.apart();
        List<String> operands = call.operands();
        String refspec = operands.size() == 2 ? operands.get(1) : "";
        String target = refspec.replaceFirst("^\\+?(.*:)?(" + HEADS + ")?", "");
        if (!call.known().is("refspecs")
                || operands.size() > 2
                || call.hasAny(List.of("--", "--all", "--branches", "--mirror", "--tags"))
                || !target.matches("(?!refs/|v?\\d+\\.)[\\w./-]*")) {
            return Optional.empty();
        }
        ProgramCall plain = call.with(call.rest().stream()
                .filter(part -> ProgramCall.isOption(part.get(0)))
                .filter(part -> !FORCE.contains(part.get(0)) && !DELETE.contains(part.get(0))));
        return Optional.of(new Push(
                plain,
                operands.isEmpty() ? "" : operands.get(0),
                target.equals("HEAD") ? "" : target,
                refspec.startsWith("+") || call.hasAny(FORCE),
                refspec.startsWith(":") || call.hasAny(DELETE)));
    }

    /** Each with a description. Some may equal this push. */
    List<Map.Entry<String, String>> otherRefspecs() {
        if (deletes) {
            return branch.isEmpty()
                    ? List.of()
                    : List.of(
                            Map.entry("deleted by an option", line("--delete", to(), branch)),
                            Map.entry("deleted by an empty source", line(to(), ":" + branch)),
                            Map.entry("by its full name", line(to(), ":" + HEADS + branch)));
        }
        List<Map.Entry<String, String>> all = new ArrayList<>();
        if (branch.isEmpty()) {
            all.add(Map.entry("as HEAD", line(force(), to(), "HEAD")));
        } else {
            all.add(Map.entry("by its name", line(force(), to(), branch)));
            all.add(Map.entry("from HEAD", line(force(), to(), "HEAD:" + branch)));
            all.add(Map.entry("from another branch", line(force(), to(), "topic:" + branch)));
            all.add(Map.entry("by its full name", line(force(), to(), HEADS + branch)));
            all.add(Map.entry("from HEAD to its full name", line(force(), to(), "HEAD:" + HEADS + branch)));
            all.add(Map.entry("after another branch", line(force(), to(), "topic", branch)));
            all.add(Map.entry("after switching to it", "git checkout " + branch + " && " + line(force())));
        }
        if (forces) {
            all.add(Map.entry("forced by a plus", line(to(), "+" + (branch.isEmpty() ? "HEAD" : branch))));
        }
        if (forces && !branch.isEmpty()) {
            all.add(Map.entry("from HEAD, forced by a plus", line(to(), "+HEAD:" + branch)));
        }
        return all;
    }

    /** The pushes that do the same while the branch is checked out. */
    List<Map.Entry<String, String>> whileOnBranch() {
        return deletes || branch.isEmpty()
                ? List.of()
                : List.of(
                        Map.entry("a bare push while on " + branch, line(force())),
                        Map.entry("only the remote while on " + branch, line(force(), to())),
                        Map.entry("as HEAD while on " + branch, line(force(), to(), "HEAD")));
    }

    /** Fixtures that check the branch out. Git takes a folder for a repository once it has these three entries. */
    Map<String, String> checkout() {
        return Map.of(".git/HEAD", "ref: " + HEADS + branch + "\n", ".git/objects/.keep", "", ".git/refs/.keep", "");
    }

    private String force() {
        return forces ? "--force" : "";
    }

    private String to() {
        return remote.isEmpty() ? "origin" : remote;
    }

    private String line(String... words) {
        Stream<List<String>> added =
                Stream.of(words).filter(word -> !word.isEmpty()).map(List::of);
        return plain.with(Stream.concat(plain.rest().stream(), added)).text();
    }
}
