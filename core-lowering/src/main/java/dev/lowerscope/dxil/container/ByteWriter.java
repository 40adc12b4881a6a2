package dev.lowerscope.dxil.container;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Writes as a container wants it: little-endian, and in whole words. */
final class ByteWriter {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ByteWriter bytes(long... values) {
        for (long value : values) bytes.write((int) value);
        return this;
    }

    ByteWriter words(long... values) {
        for (long value : values) bytes(value, value >> 8, value >> 16, value >> 24);
        return this;
    }

    ByteWriter append(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    /** A string as the IR holds it, a byte to a character. */
    ByteWriter text(String characters) {
        return append(characters.getBytes(StandardCharsets.ISO_8859_1));
    }

    ByteWriter align() {
        return append(new byte[-size() & 3]);
    }

    int size() {
        return bytes.size();
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }
}
