package dev.lowerscope.dxil.container;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** One part of a container, as it is written: little-endian, and in whole words. */
final class Part {
    final String name;
    final String about;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Part(String name, String about) {
        this.name = name;
        this.about = about;
    }

    Part bytes(long... values) {
        for (long value : values) bytes.write((int) value);
        return this;
    }

    Part words(long... values) {
        for (long value : values) bytes(value, value >> 8, value >> 16, value >> 24);
        return this;
    }

    Part append(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    /** A string as the IR holds it, a byte to a character. */
    Part text(String characters) {
        return append(characters.getBytes(StandardCharsets.ISO_8859_1));
    }

    Part align() {
        return append(new byte[-size() & 3]);
    }

    int size() {
        return bytes.size();
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }
}
