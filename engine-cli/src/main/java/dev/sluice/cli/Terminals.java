package dev.sluice.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Tells terminals from files and pipes. The first call loads native code, so it is made only when the answer matters. */
final class Terminals {
    private Terminals() {}

    static boolean isInteractive() {
        return isTerminal(SystemStream.Input) && isOutput();
    }

    static boolean isOutput() {
        return isTerminal(SystemStream.Output);
    }

    private static boolean isTerminal(SystemStream stream) {
        try {
            return TerminalProvider.load("jni").isSystemStream(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
