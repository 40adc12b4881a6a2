package dev.lowerscope.toolchain;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What LLVM printed under {@code -print-after-all} or {@code -print-changed}, sorted by what the passes worked on.
 *
 * @param units at least one: the functions, then the loops that were dumped alone, then the module
 */
public record PassLog(List<Unit> units) {
    private static final int SNIFFED_BYTES = 1 << 20;
    private static final Pattern SIGN = Pattern.compile("(?m)^\uFEFF?(?:[;#] )?\\*\\*\\* IR Dump ");

    private static final Notation MACHINE_CODE = new Notation(
            "mir",
            Pattern.compile(
                    "(?<COMMENT>^#.*|;.*)|(?<LABEL>%?bb\\.[\\w.]+)|(?<LOCAL>%[\\w.]+)|(?<GLOBAL>[@$][\\w.]+)"
                            + "|(?<TYPE>(?<=:)\\w+)|(?<LITERAL>-?\\d[\\w.+-]*)|(?<OPCODE>[A-Z]\\w*)|(?<KEYWORD>[a-z_][\\w-]*)"));

    /** A function, a loop or the module, as it was after each pass. */
    public record Unit(String name, List<Dump> dumps) {}

    /**
     * A unit after one pass.
     *
     * @param title the log's own words for the pass
     * @param changed whether the text differs from the unit's last
     */
    public record Dump(String pass, String title, String text, boolean changed) {
        public Listing listing() {
            return new Listing(
                    text, List.of(), text.startsWith(PassLogReader.MACHINE_CODE) ? MACHINE_CODE : Notation.IR);
        }
    }

    public static boolean isLog(Path file) throws IOException {
        if (!Files.isRegularFile(file)) return false;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(SNIFFED_BYTES);
            return SIGN.matcher(new String(start, TextFile.charsetOf(start))).find();
        }
    }

    /** Keeps a text that a pass left unchanged only once, so a log may be far larger than the memory that it takes. */
    public static PassLog read(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.mark(2);
            Charset charset = TextFile.charsetOf(in.readNBytes(2));
            in.reset();
            List<Unit> units =
                    new PassLogReader().read(new BufferedReader(new InputStreamReader(in, charset), 1 << 16));
            if (units.isEmpty()) throw new IOException("the log has no dump of any code");
            return new PassLog(units);
        }
    }
}
