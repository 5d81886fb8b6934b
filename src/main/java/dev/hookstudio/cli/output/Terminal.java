package dev.hookstudio.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.OutputFile;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.BufferedWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command's three streams. All text is escaped here, so that users' text cannot control a terminal or a CI runner.
 */
public record Terminal(InputStream in, PrintWriter out, PrintWriter err) {
    /** GitHub Actions treats a line that starts with {@code ::} as a command. */
    private static final Pattern LINE_COMMAND = Pattern.compile("(?m)^(\\h*+)::");
    /** GitHub Actions, Azure Pipelines and TeamCity treat these as commands anywhere in a line. */
    private static final Pattern INLINE_COMMAND = Pattern.compile("##(vso|teamcity|)\\[");

    /** If stdout cannot be written, the command stops with an {@link InputException}. */
    public static Terminal of(InputStream in, OutputStream out, OutputStream err) {
        return new Terminal(in, writer(new StrictOutput(out)), writer(err));
    }

    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16));
    }

    /** Escapes everything that a CI runner would treat as a command. */
    public static String escapeCiCommands(String text) {
        return LINE_COMMAND.matcher(withoutInlineCommands(text)).replaceAll("$1\\\\::");
    }

    private static String withoutInlineCommands(String text) {
        return INLINE_COMMAND.matcher(Words.printable(text)).replaceAll("##$1\\\\[");
    }

    public void print(String text) {
        out.print(escapeCiCommands(text) + "\n");
    }

    /** Prints each line of a text with an indent. */
    public void print(int indent, String text) {
        text.lines().forEach(line -> print(" ".repeat(indent) + line));
    }

    /** Prints an intended workflow command, without escaping its leading {@code ::}. */
    public void command(String line) {
        out.print(withoutInlineCommands(line) + "\n");
    }

    public void print(JsonNode json) {
        printJson(Json.pretty(json));
    }

    /** Prints one line of JSON Lines. */
    public void printLine(JsonNode json) {
        printJson(Json.compact(json));
    }

    /** Uses a JSON escape, so that a parser still reads the same value. */
    private void printJson(String json) {
        out.print(json.contains("##") ? INLINE_COMMAND.matcher(json).replaceAll("#\\\\u0023$1[") : json);
        out.print('\n');
    }

    /** Writes the file that an output option names. The text is escaped if that is a stream, such as /dev/stdout. */
    public void write(Places places, Path file, String text) {
        out.flush();
        OutputFile.writePage(places, file, (OutputFile.isStream(file) ? escapeCiCommands(text) : text).getBytes(UTF_8));
    }

    public void warn(String text) {
        err.print(escapeCiCommands(text.replace("\r\n", " ").replace('\n', ' ')) + "\n");
        err.flush();
    }

    /** Indented lines under a title; nothing if there are none. */
    void section(String title, Stream<String> lines) {
        List<String> all = lines.toList();
        if (!all.isEmpty()) {
            print("\n" + title);
            all.forEach(line -> print(2, line));
        }
    }
}
