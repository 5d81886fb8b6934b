package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.InputStream;
import java.io.PrintWriter;

/** The three streams of a command. Text goes through here, so that no user's text can steer the terminal. */
public record Terminal(InputStream in, PrintWriter out, PrintWriter err) {
    void print(String text) {
        out.print(Words.printable(text) + "\n");
    }

    /** Prints each line of a text with an indent. */
    void print(int indent, String text) {
        text.lines().forEach(line -> print(" ".repeat(indent) + line));
    }

    void print(JsonNode json) {
        out.print(Json.pretty(json) + "\n");
    }

    void warn(String text) {
        err.print(Words.printable(text).replace('\n', ' ') + "\n");
        err.flush();
    }
}
