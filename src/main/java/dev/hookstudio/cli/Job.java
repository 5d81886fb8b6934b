package dev.hookstudio.cli;

/** One command. */
interface Job {
    int OK = 0;
    int FOUND = 1;
    int REFUSED = 2;

    /** Does the job and returns the exit code. If it cannot be done, it throws an {@link InputException}. */
    int run(Terminal terminal) throws InterruptedException;
}
