package dev.hookstudio.benchmark;

import dev.hookstudio.TestProject;

final class Stalls {
    static void measure(TestProject project) {}
}
