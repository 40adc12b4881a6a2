package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * UTF-8 that loses no byte. LLVM's text is bytes, and a string or a comment may hold any. One that is part of no character
 * is kept as the lone surrogate U+DC00 plus its value, as in Python's {@code surrogateescape}.
 */
public final class Utf8 {
    private static final int STRAY = 0xDC00;

    private Utf8() {}

    public static String decode(byte[] bytes) {
        String plain = new String(bytes, UTF_8);
        if (plain.indexOf('\uFFFD') < 0) return plain;
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, out, true).isError()) out.put((char) (STRAY + Byte.toUnsignedInt(in.get())));
        return out.flip().toString();
    }

    public static byte[] encode(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        int done = 0;
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < STRAY || !isStrayByte(text.codePointBefore(at + 1))) continue;
            bytes.writeBytes(text.substring(done, at).getBytes(UTF_8));
            bytes.write(text.charAt(at) - STRAY);
            done = at + 1;
        }
        if (done == 0) return text.getBytes(UTF_8);
        bytes.writeBytes(text.substring(done).getBytes(UTF_8));
        return bytes.toByteArray();
    }

    /** A stray byte as the character that it most likely was; any other character as it is. */
    public static int asLatin1(int codePoint) {
        return isStrayByte(codePoint) ? codePoint - STRAY : codePoint;
    }

    private static boolean isStrayByte(int codePoint) {
        return codePoint >= STRAY + 0x80 && codePoint <= STRAY + 0xFF;
    }
}
