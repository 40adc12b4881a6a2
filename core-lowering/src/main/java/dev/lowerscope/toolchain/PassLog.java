package dev.lowerscope.toolchain;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * What LLVM printed under {@code -print-after-all} or {@code -print-changed}, sorted by what the passes worked on.
 *
 * @param units at least one: the functions, then the loops that were dumped alone, then the module
 */
public record PassLog(List<Unit> units) {
    private static final int SNIFFED_CHARACTERS = 1 << 20;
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
        try (Reader in = TextFile.reader(file)) {
            char[] start = new char[SNIFFED_CHARACTERS];
            return SIGN.matcher(CharBuffer.wrap(start, 0, IOUtils.read(in, start)))
                    .find();
        }
    }

    /** Keeps a text that a pass left unchanged only once, so a log may be far larger than the memory that it takes. */
    public static PassLog read(Path file) throws IOException {
        try (BufferedReader in = new BufferedReader(TextFile.reader(file), 1 << 16)) {
            List<Unit> units = new PassLogReader().read(in);
            if (units.isEmpty()) throw new IOException("the log has no dump of any code");
            return new PassLog(units);
        }
    }
}
