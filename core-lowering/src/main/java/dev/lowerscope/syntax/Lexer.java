package dev.lowerscope.syntax;

import dev.lowerscope.ir.Spelling;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over the tokens of a text. It allocates nothing until a token's text is asked for. */
public final class Lexer {
    private static final String PUNCTUATION = "=,*[]{}()<>|!:";
    /** What LLVM 23 adds: a type's own bits, infinities and NaNs, and C's hexadecimal fractions. */
    private static final Pattern UNUSUAL_REAL = Pattern.compile(
            "(?:f0x\\p{XDigit}+|[-+](?:inf|qnan|s?nan\\(\\w*\\))|[-+]?0x\\p{XDigit}+\\.\\p{XDigit}*[pP][-+]?\\d+)(?!\\w)");

    static final char ESCAPE = 0x1B;

    private final String text;
    private Token token = Token.END;
    private int start;
    private int end;
    private int limit;

    public Lexer(String text) {
        this.text = text;
        this.limit = text.length();
    }

    public Token token() {
        return token;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Makes {@link #next} go on from the offset. */
    void moveTo(int offset) {
        end = offset;
    }

    /** No token will start at or after the offset. */
    void limitTo(int offset) {
        limit = offset;
    }

    public Token next() {
        while (end < limit && text.charAt(end) <= ' ' && text.charAt(end) != ESCAPE) end++;
        start = end;
        token = end >= limit ? Token.END : scan(text.charAt(end++));
        return token;
    }

    private Token scan(char first) {
        return switch (first) {
            case ';' -> {
                while (end < text.length() && peek() != '\n' && peek() != '\r') end++;
                yield Token.COMMENT;
            }
            case '/' -> peek() == '*' ? blockComment() : Token.INVALID;
            case '%' -> name(Token.LOCAL);
            case '@' -> name(Token.GLOBAL);
            case '$' -> name(Token.COMDAT) == Token.COMDAT ? labelOr(Token.COMDAT) : Token.INVALID;
            case '^' -> digits() ? Token.SUMMARY : Token.INVALID;
            case '#' -> digits() ? Token.ATTRIBUTE_GROUP : name(Token.DEBUG_RECORD);
            case '!' -> digits() ? Token.METADATA_NUMBER : metadataName();
            case '"' -> restOfString() ? labelOr(Token.STRING) : Token.INVALID;
            default -> {
                if (Spelling.isNameCharacter(first) || first == '+') yield bare(first);
                yield PUNCTUATION.indexOf(first) >= 0 ? Token.PUNCTUATION : Token.INVALID;
            }
        };
    }

    private char peek() {
        return end < text.length() ? text.charAt(end) : '\0';
    }

    private boolean accept(char c) {
        if (peek() != c) return false;
        end++;
        return true;
    }

    private boolean digits() {
        int from = end;
        while (Spelling.isDigit(peek())) end++;
        return end > from;
    }

    private boolean nameCharacters() {
        int from = end;
        while (Spelling.isNameCharacter(peek())) end++;
        return end > from;
    }

    private Token blockComment() {
        int close = text.indexOf("*/", end + 1);
        if (close < 0) return Token.INVALID;
        end = close + 2;
        return Token.COMMENT;
    }

    private Token name(Token kind) {
        return (accept('"') ? restOfString() : digits() || nameCharacters()) ? kind : Token.INVALID;
    }

    private Token metadataName() {
        while (nameCharacters() || accept('\\')) {
            // An escape may stand anywhere in the name.
        }
        return end > start + 1 ? Token.METADATA_NAME : Token.PUNCTUATION;
    }

    private boolean restOfString() {
        int close = text.indexOf('"', end);
        if (close >= 0) end = close + 1;
        return close >= 0;
    }

    private Token labelOr(Token kind) {
        return accept(':') ? Token.LABEL : kind;
    }

    /** Spares most words and numbers the regular expression. */
    private boolean startsUnusualReal(char first) {
        if (first != '-' && first != '+') return text.startsWith("0x", first == 'f' ? start + 1 : start);
        return end > start + 2 && (!Spelling.isDigit(text.charAt(start + 1)) || text.charAt(start + 2) == 'x');
    }

    private Token bare(char first) {
        nameCharacters();
        if (accept(':')) return Token.LABEL;
        if (startsUnusualReal(first)) {
            Matcher real = UNUSUAL_REAL.matcher(text).region(start, text.length());
            if (real.lookingAt()) {
                end = real.end();
                return Token.REAL;
            }
        }
        if (!Spelling.isDigit(first) && first != '-' && first != '+') {
            return text.startsWith("...", start) ? Token.PUNCTUATION : Token.WORD;
        }
        if (text.startsWith("0x", start)) return Token.REAL;
        end = start + 1;
        if (!digits() && !Spelling.isDigit(first)) return Token.INVALID;
        if (!accept('.')) return Token.INTEGER;
        digits();
        int mantissaEnd = end;
        if (accept('e') || accept('E')) {
            if (!accept('+')) accept('-');
            if (!digits()) end = mantissaEnd;
        }
        return Token.REAL;
    }
}
