package dev.hookstudio.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** The first path from a place in the text on. Nearly every call has one, so it is found without a regex. */
    @Nullable
    Operand operand(int from) {
        int open = quoteFrom(from);
        int close = open < 0 ? -1 : quoteFrom(open + 1);
        if (close < 0) {
            return null;
        }
        // In a descriptor's path the tracer escapes angle brackets too.
        int folder = text.startsWith(">, ", open - 3) ? text.lastIndexOf('<', open) : -1;
        return new Operand(
                folder < from ? "" : unescaped(text.substring(folder + 1, open - 3)),
                unescaped(text.substring(open + 1, close)),
                close + 1);
    }

    /** Null if the call never returned. The search starts after any path, which could hold a result's look-alike. */
    @Nullable
    Returned outcome(int from) {
        for (int equals = text.indexOf(" = ", from); equals >= 0; equals = text.indexOf(" = ", equals + 1)) {
            int bracket = equals;
            while (bracket > from && text.charAt(bracket) == ' ') {
                bracket--;
            }
            int start = equals + 3;
            int digits = text.startsWith("-", start) ? start + 1 : start;
            int end = endOf(digits, '0', '9');
            if (text.charAt(bracket) == ')' && end > digits) {
                int opened = text.startsWith("<", end) ? text.indexOf('>', end) : -1;
                return new Returned(
                        text.substring(start, end),
                        opened < 0 ? "" : unescaped(text.substring(end + 1, opened)),
                        text.startsWith(" E", end) ? text.substring(end + 1, endOf(end + 1, 'A', 'Z')) : "");
            }
        }
        return null;
    }

    boolean failedWith(String error) {
        Returned outcome = outcome(text.lastIndexOf('"') + 1);
        return outcome != null && outcome.error().equals(error);
    }

    /** The next quote that is not escaped. */
    private int quoteFrom(int from) {
        int quote = text.indexOf('"', from);
        for (int escape = text.indexOf('\\', from); escape >= 0 && escape < quote; ) {
            quote = quote == escape + 1 ? text.indexOf('"', quote + 1) : quote;
            escape = text.indexOf('\\', escape + 2);
        }
        return quote;
    }

    private int endOf(int from, char lowest, char highest) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= lowest && text.charAt(end) <= highest) {
            end++;
        }
        return end;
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

    /** Bytes beyond ASCII are printed in octal. */
    private static String unescaped(String printed) {
        if (printed.indexOf('\\') < 0) {
            return printed;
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
