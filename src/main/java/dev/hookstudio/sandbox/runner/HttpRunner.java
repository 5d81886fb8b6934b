package dev.hookstudio.sandbox.runner;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Execution.Ending;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Stdout;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.sandbox.process.HandlerEnvironment;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Posts the event if the network is allowed, and otherwise takes a canned answer. */
public record HttpRunner(HandlerRunner.Stage stage, Grants grants) {
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)\\s*https?:/*[^/\\s]");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}|\\$(\\w+)");

    public Execution run(Invocation invocation) throws InterruptedException {
        Handler handler = invocation.handler();
        String request = "POST " + handler.text("url")
                + handler.fields()
                        .path("headers")
                        .propertyStream()
                        .map(header -> "\n" + header.getKey() + ": "
                                + header.getValue().asText())
                        .collect(joining());
        JsonNode canned = stage.answers().http();
        if (!canned.isMissingNode()) {
            return answer(canned.path("status").asInt(), Json.text(canned.path("body")), 0, request)
                    .noted("The answer was canned.");
        }
        if (!grants.network()) {
            // Only the host is named, since the rest of an address may hold a secret.
            String host = handler.text("url").replaceFirst("(?s)\\s*\\w+:/*(?:[^/?#]*@)?([^/?#]*).*", "$1");
            List<Withheld> missed = List.of(new Withheld(Withheld.Resource.NETWORK, host));
            var evidence = new Execution.Evidence(request, Map.of(), List.of(), true, "", null, missed);
            String why = "It was not sent, because the network is not allowed";
            return new Execution(Ending.UNANSWERED, null, "", "", 0, why, evidence);
        }
        CapturedOutput body = invocation.stdout();
        long start = System.nanoTime();
        CompletableFuture<HttpResponse<Void>> sent = new CompletableFuture<>();
        try {
            sent = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .build()
                    .sendAsync(
                            request(invocation),
                            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                                    chunk -> chunk.ifPresent(bytes -> body.write(bytes, 0, bytes.length))));
            int status = sent.get(invocation.timeout().toMillis(), TimeUnit.MILLISECONDS)
                    .statusCode();
            Execution answer =
                    answer(status, body.text(), Launch.Exit.since(start, 0).millis(), request);
            return status / 100 == 2
                    ? Stdout.pastLimit("", body.isCut()).map(answer::unanswered).orElse(answer)
                    : answer;
        } catch (TimeoutException e) {
            return Execution.of(Ending.TIMED_OUT, "", invocation.timeout().toMillis(), "", request);
        } catch (ExecutionException | IllegalArgumentException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            // Java refuses much that Claude Code sends, such as | in a query, _ in a host's name or a Host header.
            if ((e instanceof IllegalArgumentException || cause instanceof IllegalArgumentException)
                    && WEB_ADDRESS.matcher(handler.text("url")).lookingAt()) {
                // Java's message may quote a header's value, which may be a secret.
                String why = String.valueOf(cause.getMessage()).replaceFirst("(?s)(header value).*", "$1");
                return Execution.without(
                        Ending.UNANSWERED,
                        "The studio's HTTP client refuses this request, which Claude Code may send: " + why,
                        request);
            }
            return Execution.without(
                    Ending.FAILED,
                    "The request failed: " + requireNonNullElse(cause.getMessage(), "no connection"),
                    request);
        } finally {
            sent.cancel(true);
        }
    }

    private HttpRequest request(Invocation invocation) {
        Handler handler = invocation.handler();
        Map<String, String> variables = HandlerEnvironment.base(stage.config(), grants);
        variables.keySet().retainAll(Json.texts(handler.fields().path("allowedEnvVars")));
        variables.keySet().removeIf(name -> !stage.config().allowedEnvVars().permits(handler, name::equals));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(handler.text("url")))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        Json.compact(invocation.event().input())));
        handler.fields()
                .path("headers")
                .forEachEntry((name, value) -> request.setHeader(
                        name,
                        VARIABLE.matcher(value.asText())
                                .replaceAll(found -> Matcher.quoteReplacement(
                                        variables.getOrDefault(found.group(found.group(1) == null ? 2 : 1), "")))));
        return request.build();
    }

    private static Execution answer(int status, String body, long millis, String request) {
        String text = Words.withoutBom(body).strip();
        boolean json = text.isEmpty() || (text.startsWith("{") && text.endsWith("}"));
        String note = "HTTP " + status + (status / 100 == 2 && !json ? ", but the body is not a JSON object." : ".");
        return Execution.of(status / 100 == 2 && json ? Ending.ANSWERED : Ending.FAILED, body, millis, note, request);
    }
}
