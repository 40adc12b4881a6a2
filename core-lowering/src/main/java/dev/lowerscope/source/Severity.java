package dev.lowerscope.source;

import java.util.Locale;

/** How much a diagnostic matters. Only an error withholds the output. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
