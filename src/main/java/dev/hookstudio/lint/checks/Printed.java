package dev.hookstudio.lint.checks;

import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Prints;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Questions about what a handler has printed. */
public final class Printed {
    private Printed() {}

    public static Stream<Output.PrintedObject> replies(List<Prints> prints) {
        return prints.stream()
                .map(Prints::output)
                .filter(Output.PrintedObject.class::isInstance)
                .map(Output.PrintedObject.class::cast);
    }

    public static boolean refuses(List<Prints> prints) {
        return replies(prints).anyMatch(Output.PrintedObject::refuses);
    }

    public static boolean says(List<Prints> prints, Pattern words) {
        return prints.stream()
                .anyMatch(print -> print.output() instanceof Output.Message message
                        && words.matcher(message.text()).find());
    }

    public static boolean isStdout(Prints print) {
        return print.channel() == Prints.Channel.STDOUT;
    }
}
