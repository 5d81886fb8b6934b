package dev.hookstudio.cli;

import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.text.InputException;

/** One command. */
interface CliCommand {
    int OK = 0;
    int FOUND = 1;
    int REFUSED = 2;

    /** Returns the exit code. Throws an {@link InputException} if the command cannot be carried out. */
    int run(Terminal terminal) throws InterruptedException;
}
