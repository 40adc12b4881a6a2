package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;

/**
 * A file's text with LF line ends, and what it takes to write it back as it came: its encoding, byte order mark and
 * line ends.
 */
public record TextFile(String text, Charset charset, boolean byteOrderMark, String lineEnd) {
    private static final int MOST_MEGABYTES = 256;
    private static final int MOST_BYTES = MOST_MEGABYTES << 20;
    private static final String MARK = "\uFEFF";

    /** By their first four bytes, in hexadecimal. */
    private static final Map<String, String> BINARIES = Map.of(
            "4243c0de", "it is LLVM bitcode; turn it into text with llvm-dis",
            "dec0170b", "it is LLVM bitcode; turn it into text with llvm-dis",
            "44584243", "it is a DXIL container; turn it into text with dxc -dumpbin",
            "03022307", "it is a SPIR-V binary; turn it into LLVM IR with llvm-spirv -r and llvm-dis",
            "07230203", "it is a SPIR-V binary; turn it into LLVM IR with llvm-spirv -r and llvm-dis");

    public static TextFile of(String text) {
        return new TextFile(text, UTF_8, false, "\n");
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
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) throw tooLarge();
            return decode(bytes);
        } catch (OutOfMemoryError full) {
            throw new IOException("it does not fit in Java's memory; give it more, as in java -Xmx8g -jar", full);
        }
    }

    private static IOException tooLarge() {
        return new IOException("it is larger than the limit of " + MOST_MEGABYTES + " MB");
    }

    static TextFile decode(byte[] bytes) throws IOException {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
        if (BINARIES.containsKey(start)) throw new IOException(BINARIES.get(start));
        Charset charset = charsetOf(bytes);
        String text = new String(bytes, charset);
        // Latin-1 is the last resort, because it reads any bytes and writes the same ones back.
        if (charset.equals(UTF_8) && text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
            charset = StandardCharsets.ISO_8859_1;
            text = new String(bytes, charset);
        }
        if (text.indexOf('\0') >= 0) throw new IOException("it is not a text file: it has a zero byte");
        boolean marked = text.startsWith(MARK);
        String lineEnd =
                text.indexOf('\r') < 0 ? "\n" : text.indexOf('\n') < 0 ? "\r" : text.contains("\r\n") ? "\r\n" : "\n";
        String bare = text.substring(marked ? 1 : 0);
        return new TextFile(lineEnd.equals("\n") ? bare : bare.replace(lineEnd, "\n"), charset, marked, lineEnd);
    }

    /** What the first bytes of a text announce. */
    public static Charset charsetOf(byte[] start) {
        return switch (HexFormat.of().formatHex(start, 0, Math.min(2, start.length))) {
            case "fffe" -> StandardCharsets.UTF_16LE;
            case "feff" -> StandardCharsets.UTF_16BE;
            default -> UTF_8;
        };
    }

    public TextFile withText(String newText) {
        return new TextFile(newText, charset.newEncoder().canEncode(newText) ? charset : UTF_8, byteOrderMark, lineEnd);
    }

    public void write(Path path) throws IOException {
        replace(path, ((byteOrderMark ? MARK : "") + text.replace("\n", lineEnd)).getBytes(charset));
    }

    /** Writes the file in one step, so that a failure leaves the old one whole, or none. A device is written directly. */
    public static void replace(Path path, byte[] bytes) throws IOException {
        boolean present = Files.exists(path);
        if (present && !Files.isRegularFile(path)) {
            Files.write(path, bytes);
            return;
        }
        Path real = present ? path.toRealPath() : path;
        if (present && !Files.isWritable(real)) throw new AccessDeniedException(path.toString());
        Path draft = real.resolveSibling(".lowerscope-" + UUID.randomUUID());
        try {
            if (present) Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES);
            Files.write(draft, bytes);
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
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
