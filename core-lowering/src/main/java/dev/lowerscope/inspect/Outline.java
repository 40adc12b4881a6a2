package dev.lowerscope.inspect;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Lexer;
import dev.lowerscope.syntax.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The functions that a text of LLVM IR defines. They are found line by line, so a text with errors has them too. */
public record Outline(List<Entry> entries) {
    static final Outline EMPTY = new Outline(List.of());

    /** How far from {@code define} a function's name is looked for. */
    private static final int LONGEST_HEADING = 4000;

    /** A function, by its name without the {@code @}, and its first and last line. */
    public record Entry(String name, int first, int last) {
        public boolean contains(int line) {
            return first <= line && line <= last;
        }
    }

    static Outline of(SourceText source) {
        String text = source.text();
        List<Entry> entries = new ArrayList<>();
        int open = -1;
        for (int line = 0; line < source.lineCount(); line++) {
            int start = source.lineStart(line);
            while (start < text.length() && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) start++;
            boolean opens = text.startsWith("define ", start) || text.startsWith("define\t", start);
            if (opens && open >= 0) entries.add(entry(source, open, line - 1));
            if (opens) open = line;
            if (open >= 0 && (opens || text.startsWith("}", start)) && endsWithBrace(source.line(line))) {
                entries.add(entry(source, open, line));
                open = -1;
            }
        }
        if (open >= 0) entries.add(entry(source, open, source.lineCount() - 1));
        return new Outline(entries);
    }

    private static boolean endsWithBrace(String line) {
        boolean brace = false;
        for (Lexer lexer = new Lexer(line); lexer.next() != Token.END && lexer.token() != Token.COMMENT; ) {
            brace = line.charAt(lexer.start()) == '}';
        }
        return brace;
    }

    private static Entry entry(SourceText source, int first, int last) {
        int start = source.lineStart(first);
        int end = last + 1 < source.lineCount()
                ? source.lineStart(last + 1)
                : source.text().length();
        String heading = source.text().substring(start, Math.min(end, start + LONGEST_HEADING));
        for (Lexer lexer = new Lexer(heading); lexer.next() != Token.END; ) {
            if (lexer.token() == Token.GLOBAL)
                return new Entry(heading.substring(lexer.start() + 1, lexer.end()), first, last);
        }
        return new Entry("?", first, last);
    }

    public Optional<Entry> at(int line) {
        int found = Collections.binarySearch(entries, new Entry("", line, line), Comparator.comparingInt(Entry::first));
        int index = found >= 0 ? found : -found - 2;
        return index < 0 ? Optional.empty() : Optional.of(entries.get(index)).filter(entry -> entry.contains(line));
    }

    public Optional<Entry> named(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }
}
