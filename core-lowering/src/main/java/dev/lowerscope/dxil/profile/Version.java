package dev.lowerscope.dxil.profile;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.metadata.MetadataNode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A shader model, a DXIL version or a validator version. */
public record Version(int major, int minor) implements Comparable<Version> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,3})(?:\\.(\\d{1,3}))?");

    public static Optional<Version> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) return Optional.empty();
        return Optional.of(new Version(
                Integer.parseInt(parts.group(1)), Integer.parseInt(requireNonNullElse(parts.group(2), "0"))));
    }

    /** The version that two operands of a metadata node give, from {@code first} on. */
    public static Version of(MetadataNode node, int first) {
        return new Version((int) node.number(first, 0), (int) node.number(first + 1, 0));
    }

    public boolean atLeast(int otherMajor, int otherMinor) {
        return compareTo(new Version(otherMajor, otherMinor)) >= 0;
    }

    @Override
    public int compareTo(Version other) {
        return major != other.major ? Integer.compare(major, other.major) : Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
