package dev.hookstudio.sandbox.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One call as {@code strace -f -y} prints it.
 *
 * @param text all that follows the opening bracket: the arguments, and the result if the call has returned
 */
record SystemCall(int pid, String name, String text) {
    /** A quoted path, after the descriptor of its folder if it has one. Inside a descriptor, strace escapes quotes and angle brackets. */
    private static final Pattern OPERAND = Pattern.compile("(?:<([^<>]*+)>, )?(?<!\\\\)\"((?:[^\"\\\\]++|\\\\.)*+)\"");

    private static final Pattern RESULT = Pattern.compile("\\) ++= (-?\\d++)(?:<([^>]*+)>| (E[A-Z]*+))?");
    private static final Pattern FOLDER = Pattern.compile("<([^>]*+)>");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-7]{1,3})|(.))");
    private static final Pattern PORT = Pattern.compile("sin6?_port=htons\\((\\d++)\\)[^\"]*+\"([^\"]++)\"");
    private static final Pattern SOCKET_FILE = Pattern.compile("sun_path=(@?)\"([^\"]++)\"");

    /**
     * A path among the arguments.
     *
     * @param folder what it is relative to; empty for the working folder
     * @param end where it ends in the text
     */
    record Operand(String folder, String path, int end) {}

    /**
     * What a call returned.
     *
     * @param opened the real path behind the descriptor that it returned, if any
     * @param error such as {@code ENOENT}; empty on success
     */
    record Returned(String value, String opened, String error) {}

    /** Where a socket call points. A local socket has no port, and its host is a path or starts with {@code @}. */
    record Address(String host, int port) {
        String show() {
            return port == 0 ? host : (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        }
    }

    /** The first path at or after a position in the text. */
    @Nullable
    Operand operand(int from) {
        Matcher found = OPERAND.matcher(text);
        return found.find(from) ? new Operand(unescaped(found.group(1)), unescaped(found.group(2)), found.end()) : null;
    }

    /** Null if the call never returned. Pass the end of the path, since a file's name can look like a result. */
    @Nullable
    Returned outcome(int from) {
        Matcher found = RESULT.matcher(text);
        return found.find(from)
                ? new Returned(found.group(1), unescaped(found.group(2)), requireNonNullElse(found.group(3), ""))
                : null;
    }

    boolean failedWith(String error) {
        Returned outcome = outcome(text.lastIndexOf('"') + 1);
        return outcome != null && outcome.error().equals(error);
    }

    /** The path behind the first descriptor. */
    Optional<String> descriptor() {
        Matcher folder = FOLDER.matcher(text);
        return folder.find() ? Optional.of(unescaped(folder.group(1))) : Optional.empty();
    }

    Optional<Address> address() {
        Matcher port = PORT.matcher(text);
        if (port.find()) {
            return Optional.of(new Address(port.group(2), Integer.parseInt(port.group(1))));
        }
        Matcher file = SOCKET_FILE.matcher(text);
        return file.find() ? Optional.of(new Address(file.group(1) + unescaped(file.group(2)), 0)) : Optional.empty();
    }

    /** Bytes beyond ASCII are printed in octal. A group that did not match is empty. */
    private static String unescaped(@Nullable String printed) {
        if (printed == null || printed.indexOf('\\') < 0) {
            return requireNonNullElse(printed, "");
        }
        String bytes = ESCAPE.matcher(printed).replaceAll(escape -> {
            int control = escape.group(2) == null ? -1 : "tnvfr".indexOf(escape.group(2));
            return Matcher.quoteReplacement(
                    escape.group(1) != null
                            ? Character.toString(Integer.parseInt(escape.group(1), 8))
                            : control < 0 ? escape.group(2) : Character.toString('\t' + control));
        });
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    }
}
