package dev.lowerscope.syntax;

/** The kinds of token. */
public enum Token {
    END,
    /** A keyword or a type name. */
    WORD,
    /** {@code name:}, {@code "name":} or {@code 12:}. */
    LABEL,
    LOCAL,
    GLOBAL,
    COMDAT,
    /** {@code !name}. */
    METADATA_NAME,
    /** {@code !12}. */
    METADATA_NUMBER,
    /** {@code #12}. */
    ATTRIBUTE_GROUP,
    /** {@code #dbg_value} and its like. */
    DEBUG_RECORD,
    /** {@code ^12}. */
    SUMMARY,
    STRING,
    INTEGER,
    /** A decimal or hexadecimal floating-point literal. */
    REAL,
    PUNCTUATION,
    COMMENT,
    INVALID
}
