package dev.lowerscope.app;

import dev.lowerscope.source.Printable;
import dev.lowerscope.source.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The standard streams. Text goes out as UTF-8 with LF line ends on every platform, and no file's controls reach a screen. */
public record Terminal(InputStream in, PrintStream out, PrintStream err) {
    static final Path IN = Path.of("/dev/stdin");
    static final Path OUT = Path.of("/dev/stdout");
    private static final Path ERR = Path.of("/dev/stderr");

    /** Text for people. */
    void print(String text) {
        write(out, Utf8.encode(Printable.of(text)));
    }

    /** A result, which a file or a pipe gets byte for byte. */
    void print(byte[] result) {
        write(out, OUT, result);
    }

    /** Prints a result if the path is a name of one of the two output streams, whose file the shell has open. */
    boolean printIfOwn(Path path, byte[] result) {
        if (isSame(path, OUT)) write(out, OUT, result);
        else if (isSame(path, ERR)) write(err, ERR, result);
        else return false;
        return true;
    }

    void report(String text) {
        write(err, Utf8.encode(Printable.of(text)));
    }

    /** A problem with no place in a source. */
    void complain(String message) {
        report("lowerscope: error: " + message + "\n");
    }

    private static void write(PrintStream stream, Path device, byte[] result) {
        write(stream, isScreen(device) ? Utf8.encode(Printable.of(Utf8.decode(result))) : result);
    }

    private static void write(PrintStream stream, byte[] bytes) {
        stream.writeBytes(bytes);
        stream.flush();
    }

    private static boolean isSame(Path path, Path device) {
        try {
            return Files.isSameFile(path, device);
        } catch (IOException absent) {
            return false;
        }
    }

    private static boolean isScreen(Path device) {
        try {
            return device.toRealPath().toString().matches("/dev/(pts/|tty).*");
        } catch (IOException pipeOrAbsent) {
            return false;
        }
    }
}
