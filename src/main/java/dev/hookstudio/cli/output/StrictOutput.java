package dev.hookstudio.cli.output;

import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.io.OutputStream;

/** Rethrows write errors unchecked. A {@link PrintWriter} would swallow an IOException, and the command would go on. */
final class StrictOutput extends OutputStream {
    private final OutputStream out;
    private boolean failed;

    StrictOutput(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    /** Throws only once, so that the final flush does not fail again. */
    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (!failed) {
                out.write(bytes, offset, length);
            }
        } catch (IOException e) {
            failed = true;
            throw InputException.of("stdout", e);
        }
    }
}
