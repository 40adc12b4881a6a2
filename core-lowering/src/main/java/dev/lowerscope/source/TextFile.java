package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's text, and what it takes to write it back as it came.
 *
 * @param text with LF line ends
 * @param stored the text with the file's own line ends
 * @param mark its byte order mark; without one it is {@link Utf8}
 */
public record TextFile(String text, String stored, @Nullable ByteOrderMark mark) {
    private static final int MOST_MEGABYTES = 256;
    private static final int MOST_BYTES = MOST_MEGABYTES << 20;

    /** The usual suffix of each, by its first four bytes in hexadecimal. */
    private static final Map<String, String> BINARIES =
            Words.pairs("4243c0de=.bc dec0170b=.bc 44584243=.dxil 03022307=.spv 07230203=.spv");

    private static final Map<String, String> KINDS =
            Map.of(".bc", "LLVM bitcode", ".dxil", "a DXIL container", ".spv", "a SPIR-V binary");

    /** Says that a file is a binary of a kind that we know, and has its bytes for those who can read that. */
    public static final class Binary extends IOException {
        public final String suffix;
        public final transient byte[] bytes;

        Binary(String suffix, byte[] bytes) {
            super("it is " + KINDS.get(suffix) + ", not a text");
            this.suffix = suffix;
            this.bytes = bytes;
        }
    }

    public static TextFile of(String text) {
        return new TextFile(text, text, null);
    }

    public static TextFile read(Path path) throws IOException {
        if (Files.isDirectory(path)) throw new IOException("it is a folder");
        if (Files.size(path) > MOST_BYTES) throw tooLarge();
        try (InputStream in = Files.newInputStream(path)) {
            return read(in);
        }
    }

    public static TextFile read(InputStream in) throws IOException {
        try {
            BOMInputStream body = afterMark(in);
            byte[] bytes = body.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) throw tooLarge();
            String binary = BINARIES.get(HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length)));
            if (binary != null) throw new Binary(binary, bytes);
            Charset charset = charsetOf(body.getBOM());
            String stored = charset.equals(UTF_8) ? Utf8.decode(bytes) : new String(bytes, charset);
            if (stored.indexOf('\0') >= 0) throw new IOException("it is not a text file: it has a zero byte");
            return new TextFile(LineEnds.toLineFeeds(stored), stored, body.getBOM());
        } catch (OutOfMemoryError full) {
            throw new IOException("it does not fit in Java's memory; give it more, as in java -Xmx8g -jar", full);
        }
    }

    private static IOException tooLarge() {
        return new IOException("it is larger than the limit of " + MOST_MEGABYTES + " MB");
    }

    /** For a text that is too large to hold, and is never written back. */
    public static Reader reader(Path path) throws IOException {
        BOMInputStream body = afterMark(Files.newInputStream(path));
        return new InputStreamReader(body, charsetOf(body.getBOM()));
    }

    private static BOMInputStream afterMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    private static Charset charsetOf(@Nullable ByteOrderMark mark) {
        return mark == null ? UTF_8 : Charset.forName(mark.getCharsetName());
    }

    /** The text of a file in a language without strings, such as an op table, where every CR ends a line. */
    public String plainText() {
        return text.replaceAll("\r\n?", "\n");
    }

    public TextFile withText(String newText) {
        return new TextFile(newText, LineEnds.asIn(stored, newText), mark);
    }

    public boolean hasSameBytes(TextFile other) {
        return stored.equals(other.stored) && Objects.equals(mark, other.mark);
    }

    public void write(Path path) throws IOException {
        String whole = mark == null ? stored : ByteOrderMark.UTF_BOM + stored;
        Charset charset = charsetOf(mark);
        OutputFile.write(path, charset.equals(UTF_8) ? Utf8.encode(whole) : whole.getBytes(charset));
    }

    /** Why Java cannot use a file's name, in words that can follow that. */
    public static String reason(InvalidPathException failure) {
        if (US_ASCII.newEncoder().canEncode(failure.getInput())) return failure.getReason();
        return "its path has a character that this locale lacks; use a UTF-8 locale, as in LC_ALL=C.UTF-8";
    }

    /** Why a read or write failed, in words that can follow the file's name. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) return "no such file or folder";
        if (failure instanceof AccessDeniedException) return "permission denied";
        if (failure instanceof FileAlreadyExistsException) return "a file is in the way";
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return requireNonNullElse(reason, failure.toString());
    }
}
