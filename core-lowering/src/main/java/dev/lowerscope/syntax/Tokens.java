package dev.lowerscope.syntax;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Utf8;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The token stream as the parsers see it: without comments, and with expectations that fail as {@link Rejection}s. */
final class Tokens {
    /** Deeper types and constants would overflow the stack of whatever walks them. */
    static final int MAX_NESTING = 200;

    private static final int LONGEST_QUOTE = 40;
    private static final int RECENT_WORDS = 1024;

    private final SourceText source;
    private final String text;
    private final Lexer lexer;
    private final @Nullable String[] recentWords = new String[RECENT_WORDS];
    private Map<String, Integer> addressSpaceNames = new DataLayout("").addressSpaceNames();
    private int previousEnd;
    private int statementStart;
    private int nesting;
    private @Nullable String spelling;

    Tokens(SourceText source) {
        this.source = source;
        this.text = source.text();
        this.lexer = new Lexer(text);
        advance();
    }

    void advance() {
        previousEnd = lexer.end();
        spelling = null;
        while (lexer.next() == Token.COMMENT) {
            // Comments are not kept.
        }
    }

    /** Goes back to the token at the offset. */
    void rewind(int offset) {
        lexer.moveTo(offset);
        advance();
    }

    /** Reads a part of the text, such as the inside of a comment, as if that were all, and comes back. */
    void within(int from, int to, Runnable reading) {
        int resume = start();
        int before = previousEnd;
        lexer.limitTo(to);
        rewind(from);
        reading.run();
        lexer.limitTo(text.length());
        rewind(resume);
        previousEnd = before;
    }

    int start() {
        return lexer.start();
    }

    /** The end of the last token taken. */
    int previousEnd() {
        return previousEnd;
    }

    Span span() {
        return new Span(source, lexer.start(), lexer.end());
    }

    /** From the offset to the end of the last token taken. */
    Span since(int start) {
        return new Span(source, start, previousEnd);
    }

    String text() {
        if (spelling == null) spelling = recent(lexer.start(), lexer.end());
        return spelling;
    }

    /** Most words were seen a moment ago. Their string is then neither made nor hashed again. */
    private String recent(int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) hash = 31 * hash + text.charAt(i);
        int slot = hash & (RECENT_WORDS - 1);
        String known = recentWords[slot];
        if (known != null && known.hashCode() == hash && known.length() == end - start && text.startsWith(known, start))
            return known;
        String fresh = text.substring(start, end);
        recentWords[slot] = fresh;
        return fresh;
    }

    String take() {
        String taken = text();
        advance();
        return taken;
    }

    /** The current keyword, or "" if the token is none. */
    String word() {
        return at(Token.WORD) ? text() : "";
    }

    Token token() {
        return lexer.token();
    }

    boolean at(Token token) {
        return lexer.token() == token;
    }

    boolean at(char punctuation) {
        return at(Token.PUNCTUATION) && text.charAt(lexer.start()) == punctuation;
    }

    boolean at(String word) {
        return lexer.end() - lexer.start() == word.length() && text.startsWith(word, lexer.start());
    }

    boolean accept(char punctuation) {
        return advanceIf(at(punctuation));
    }

    boolean accept(String word) {
        return advanceIf(at(word));
    }

    private boolean advanceIf(boolean matched) {
        if (matched) advance();
        return matched;
    }

    /** Takes a comma, unless it starts the metadata attachments. */
    boolean acceptOperandComma() {
        return advanceIf(at(',') && following() != '!');
    }

    /** Takes a comma and the word, or neither. */
    boolean acceptAfterComma(String word) {
        if (!at(',') || !text.startsWith(word, followingOffset())) return false;
        advance();
        expect(word);
        return true;
    }

    /** The first character of the next token. */
    char following() {
        int offset = followingOffset();
        return offset < text.length() ? text.charAt(offset) : '\0';
    }

    private int followingOffset() {
        int offset = lexer.end();
        while (offset < text.length() && text.charAt(offset) <= ' ') offset++;
        if (!text.startsWith(";", offset) && !text.startsWith("/*", offset)) return offset;
        Lexer ahead = new Lexer(text);
        ahead.moveTo(offset);
        while (ahead.next() == Token.COMMENT) {
            // Looking past the comments.
        }
        return ahead.start();
    }

    void expect(char punctuation) {
        if (!accept(punctuation)) throw expected("'" + punctuation + "'");
    }

    void expect(String word) {
        if (!accept(word)) throw expected("'" + word + "'");
    }

    void require(Token token, String what) {
        if (!at(token)) throw expected(what);
    }

    /** Items between commas, up to and including the closing bracket. */
    <T> List<T> listUntil(char close, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        if (accept(close)) return items;
        do {
            items.add(item.get());
        } while (accept(','));
        if (!accept(close)) throw expected("',' or '" + close + "'");
        return items;
    }

    long unsigned(String what, long max) {
        require(Token.INTEGER, what);
        long value =
                text().length() < 19 || new BigInteger(text()).bitLength() < Long.SIZE ? Long.parseLong(text()) : -1;
        if (value < 0 || value > max) {
            throw error(Kind.SYNTAX, what + " must be between 0 and " + max);
        }
        advance();
        return value;
    }

    long alignment() {
        Span span = span();
        long alignment = unsigned("an alignment", 1L << 32);
        if (Long.bitCount(alignment) != 1) throw new Rejection(Kind.SYNTAX, span, "alignment must be a power of two");
        return alignment;
    }

    void setAddressSpaceNames(Map<String, Integer> names) {
        addressSpaceNames = names;
    }

    /** An optional {@code addrspace(n)}; 0 without one. */
    int addressSpace() {
        if (!accept("addrspace")) return 0;
        expect('(');
        int space = at(Token.STRING) ? namedAddressSpace() : (int) unsigned("an address space", (1 << 24) - 1);
        expect(')');
        return space;
    }

    private int namedAddressSpace() {
        Integer space = addressSpaceNames.get(Spelling.unquote(text()));
        if (space == null) throw error(Kind.UNDEFINED, "the data layout names no address space " + text());
        advance();
        return space;
    }

    String string() {
        require(Token.STRING, "a string");
        return Spelling.unquote(take());
    }

    /** Takes a token with a sigil, or a label. */
    Name name() {
        String bare = at(Token.LABEL) ? recent(start(), lexer.end() - 1) : recent(start() + 1, lexer.end());
        int digits = 0;
        while (digits < bare.length() && Spelling.isDigit(bare.charAt(digits))) digits++;
        boolean numbered = digits == bare.length();
        if (numbered && bare.length() > 9) throw error(Kind.LIMIT, "the number is too large");
        Name name = numbered && bare.charAt(0) == '0'
                ? Name.of(Integer.parseInt(bare))
                : new Name(bare.charAt(0) == '"' ? Spelling.unquote(bare) : bare, numbered);
        if (name.text().isEmpty()) throw error(Kind.SYNTAX, "a name cannot be empty");
        advance();
        return name;
    }

    /** The text from here to the matching closing parenthesis, on one line; "" if no parenthesis opens here. */
    String parenthesized() {
        if (!at('(')) return "";
        StringBuilder out = new StringBuilder();
        int depth = 0;
        do {
            if (at(Token.END) || at(Token.INVALID)) throw expected("')'");
            depth += at('(') ? 1 : at(')') ? -1 : 0;
            if (!out.isEmpty() && start() > previousEnd) out.append(' ');
            out.append(take());
        } while (depth > 0);
        return out.toString();
    }

    boolean atLineStart() {
        int at = lexer.start() - 1;
        while (at >= 0 && text.charAt(at) != '\n' && text.charAt(at) <= ' ') at--;
        return at < 0 || text.charAt(at) == '\n';
    }

    /** Whether a line starts here with a name and {@code =}, and so cannot continue the statement before it. */
    boolean atDefinition() {
        return following() == '=' && !at(Token.WORD) && !at(Token.STRING) && atLineStart();
    }

    int beginStatement() {
        nesting = 0;
        statementStart = start();
        return statementStart;
    }

    /** Skips the statement that failed, up to a line that starts another. */
    void recover(int failedStatement, BooleanSupplier startsStatement) {
        rewind(failedStatement);
        do {
            // A quote that was never closed would take the following lines with it.
            int newline = text().indexOf('\n');
            if (newline >= 0) rewind(start() + newline);
            else advance();
        } while (!at(Token.END) && !(atLineStart() && startsStatement.getAsBoolean()));
    }

    <T> T nested(Supplier<T> inner) {
        if (++nesting > MAX_NESTING) throw error(Kind.LIMIT, "nested more than " + MAX_NESTING + " levels deep");
        T result = inner.get();
        nesting--;
        return result;
    }

    Rejection error(Kind kind, String message) {
        return new Rejection(kind, span(), message);
    }

    /** What is missing at the end of a line is reported there, not at the next line's first token. */
    Rejection expected(String what) {
        if (at(Token.INVALID) && text.charAt(start()) == Lexer.ESCAPE)
            return new Rejection(
                    Kind.SYNTAX, span(), "found a terminal's colour code", "save the output again without colours");
        if (at(Token.INVALID) && text.charAt(start()) > '~') {
            int stray = Utf8.asLatin1(text.codePointAt(start()));
            String name = requireNonNullElse(Character.getName(stray), "a character");
            String problem = "found " + name + ", which LLVM IR has only in strings and comments";
            return new Rejection(Kind.SYNTAX, span(), problem, "it may have come from a web page or a word processor");
        }
        if (start() != statementStart && (at(Token.END) || atLineStart())) {
            return new Rejection(Kind.SYNTAX, new Span(source, previousEnd, previousEnd), "expected " + what);
        }
        if (at(Token.INVALID) && text().endsWith("\"")) return error(Kind.SYNTAX, "the string has no closing quote");
        String found = text().lines().findFirst().orElse("");
        if (found.length() > LONGEST_QUOTE) found = found.substring(0, LONGEST_QUOTE) + "...";
        return error(Kind.SYNTAX, "expected " + what + (at(Token.END) ? "" : ", found '" + found + "'"));
    }
}
