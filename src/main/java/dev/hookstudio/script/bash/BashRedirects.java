package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.HandlerWalk;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.flow.ControlFlow;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.StandardStreams;
import dev.hookstudio.script.flow.StreamNames;
import dev.hookstudio.script.syntax.SyntaxNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out where a command's redirections send its streams. */
record BashRedirects(HandlerWalk walk, ControlFlow flow, BashState shell) {

    /** The grammar puts what follows {@code <<END} on its line inside the here-document's node. */
    static List<SyntaxNode> of(SyntaxNode statement) {
        return statement.children().stream()
                .filter(child -> child.type().endsWith("_redirect"))
                .flatMap(redirect -> Stream.concat(
                        Stream.of(redirect), redirect.children().stream().filter(inner -> inner.is("file_redirect"))))
                .toList();
    }

    /** In {@code cmd >file a b}, the grammar parses {@code a b} as more targets, but they are arguments. */
    static List<SyntaxNode> argumentsAfterTargets(List<SyntaxNode> redirects) {
        return redirects.stream()
                .flatMap(redirect -> redirect.all("destination").stream().skip(1))
                .toList();
    }

    StandardStreams apply(List<SyntaxNode> redirects) {
        StandardStreams streams = flow.streams();
        for (SyntaxNode redirect : redirects) {
            streams = switch (redirect.type()) {
                case "herestring_redirect" -> streams.from(shell.words().value(redirect.part(0)));
                case "heredoc_redirect" ->
                    (redirect.has("pipeline") ? streams.to(1, StandardStreams.Sink.pipe()) : streams)
                            .from(document(redirect).map(PartialText::text).orElse(PartialText.GAP));
                default -> file(redirect, streams);
            };
        }
        return streams;
    }

    private StandardStreams file(SyntaxNode redirect, StandardStreams streams) {
        String sign = redirect.children().stream()
                .filter(child -> !child.named())
                .findFirst()
                .map(SyntaxNode::type)
                .orElse("");
        SyntaxNode destination = redirect.get("destination");
        String target = shell.words().value(destination);
        if (target.equals("/dev/tty")) {
            flow.note(shell.facts, destination.span(), at -> new ScriptFact.OpensTerminal(flow.reach(), at));
        }
        flow.streamUses().opens(target, streams, shell.facts, destination.span());
        int named = StreamNames.descriptor(target);
        if (sign.startsWith("<")) {
            new BashFiles(walk, shell).reads(target, destination.span());
            return named == 0 || target.equals("0") ? streams : streams.from(PartialText.GAP);
        }
        new BashFiles(walk, shell).writes(target);
        String descriptor = sign.equals(">&") ? target : named > 0 ? String.valueOf(named) : "";
        if (!descriptor.isEmpty() && !isOneOf(descriptor, "1 2")) {
            flow.streamUses().runsUnreadCode(shell.facts, redirect.span());
        }
        StandardStreams.Sink sink = descriptor.equals("1")
                ? streams.out()
                : descriptor.equals("2") ? streams.err() : StandardStreams.Sink.pipe();
        if (sign.startsWith("&")) {
            return streams.to(1, sink).to(2, sink);
        }
        SyntaxNode from = redirect.get("descriptor");
        return streams.to(!from.exists() || from.hasText("1") ? 1 : from.hasText("2") ? 2 : 0, sink);
    }

    Optional<PartialText> document(SyntaxNode heredoc) {
        boolean literal = heredoc.parts().stream()
                .anyMatch(part ->
                        part.is("heredoc_start") && part.text().chars().anyMatch(c -> "'\"\\".indexOf(c) >= 0));
        return heredoc.parts(part -> part.is("heredoc_body")).stream()
                .findFirst()
                .map(body -> new PartialText(
                        literal ? body.text() : shell.words().quoted(body, body.span(), "$`\\"), body.span()));
    }
}
