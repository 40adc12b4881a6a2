package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintStream;

/** The standard streams. Text goes out as UTF-8 with LF line ends on every platform. */
public record Terminal(InputStream in, PrintStream out, PrintStream err) {
    void print(String text) {
        write(out, text);
    }

    void report(String text) {
        write(err, text);
    }

    /** A problem with no place in a source. */
    void complain(String message) {
        report("lowerscope: error: " + message + "\n");
    }

    private static void write(PrintStream stream, String text) {
        stream.writeBytes(text.getBytes(UTF_8));
        stream.flush();
    }
}
