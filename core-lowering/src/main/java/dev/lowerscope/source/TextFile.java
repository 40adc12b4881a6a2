package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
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
import java.util.UUID;

/**
 * A file's text with LF line ends, and what it takes to write it back as it came: its encoding, byte order mark and
 * line ends.
 */
public record TextFile(String text, Charset charset, boolean byteOrderMark, boolean crlf) {
    private static final String MARK = "\uFEFF";

    public static TextFile of(String text) {
        return new TextFile(text, UTF_8, false, false);
    }

    public static TextFile read(Path path) throws IOException {
        if (Files.isDirectory(path)) throw new IOException("it is a folder");
        return decode(Files.readAllBytes(path));
    }

    public static TextFile decode(byte[] bytes) throws IOException {
        Charset charset = charsetOf(bytes);
        String text = new String(bytes, charset);
        if (text.startsWith("BC\u00C0\u00DE")) {
            throw new IOException("it is LLVM bitcode; turn it into text with llvm-dis");
        }
        if (text.startsWith("DXBC"))
            throw new IOException("it is a DXIL container; turn it into text with dxc -dumpbin");
        if (text.indexOf('\0') >= 0) throw new IOException("it is not a text file");
        boolean marked = text.startsWith(MARK);
        return new TextFile(
                text.substring(marked ? 1 : 0).replace("\r\n", "\n"), charset, marked, text.contains("\r\n"));
    }

    /** Latin-1 is the last resort, because it reads any bytes and writes the same ones back. */
    private static Charset charsetOf(byte[] bytes) {
        int firstTwo = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        if (firstTwo == 0xFFFE) return StandardCharsets.UTF_16LE;
        if (firstTwo == 0xFEFF) return StandardCharsets.UTF_16BE;
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes) ? UTF_8 : StandardCharsets.ISO_8859_1;
    }

    public TextFile withText(String newText) {
        return new TextFile(newText, charset.newEncoder().canEncode(newText) ? charset : UTF_8, byteOrderMark, crlf);
    }

    public void write(Path path) throws IOException {
        replace(path, ((byteOrderMark ? MARK : "") + (crlf ? text.replace("\n", "\r\n") : text)).getBytes(charset));
    }

    /** Replaces the file in one step, so that a failed write leaves the old one whole. */
    public static void replace(Path path, byte[] bytes) throws IOException {
        if (!Files.isRegularFile(path)) {
            Files.write(path, bytes);
            return;
        }
        Path real = path.toRealPath();
        if (!Files.isWritable(real)) throw new AccessDeniedException(path.toString());
        Path draft = real.resolveSibling("." + real.getFileName() + "." + UUID.randomUUID());
        try {
            Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES);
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
