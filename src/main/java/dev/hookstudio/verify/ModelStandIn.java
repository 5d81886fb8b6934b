package dev.hookstudio.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Stands in for the model, inside the sandbox, by playing back a {@link ModelScript}. Only this one class file is
 * copied there, so it may use nothing but the JDK.
 */
public final class ModelStandIn {
    static final int PORT = 8765;
    /** The reply to a request without the next cue, such as that of a subagent or a web search. */
    static final String IDLE = "idle";

    private final Path script;
    private int turn;

    private ModelStandIn(Path script) {
        this.script = script;
    }

    /** Takes the script's folder, and prints a line once it listens. */
    public static void main(String[] arguments) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), PORT), 0);
        server.createContext("/v1/messages", new ModelStandIn(Path.of(arguments[0]))::reply);
        server.start();
        System.out.println("ready");
    }

    private void reply(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            if (!exchange.getRequestURI().getPath().endsWith("/messages")) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            Path cue = script.resolve(turn + ".cue");
            boolean cued = Files.exists(cue) && request.contains(Files.readString(cue)) && offersTools(request);
            byte[] reply = Files.readAllBytes(script.resolve(cued ? turn++ + ".reply" : IDLE));
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    /** The request for a session's title quotes the prompt too, but offers no tools. */
    private static boolean offersTools(String request) {
        return request.contains("\"input_schema\"");
    }
}
