package dev.lowerscope.inspect;

import dev.lowerscope.syntax.Lexer;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts the tokens of one line for colouring. A line is judged alone, so only what is on screen need be. */
public final class Highlighter {
    public enum Style {
        COMMENT,
        OPCODE,
        KEYWORD,
        TYPE,
        LOCAL,
        GLOBAL,
        LABEL,
        LITERAL,
        STRING,
        METADATA
    }

    public record Run(int start, int end, Style style) {}

    private static final Set<String> DEFINERS = Set.of("define", "declare", "global", "constant", "type", "attributes");
    private static final Set<String> LITERALS =
            Set.of("true", "false", "null", "undef", "poison", "zeroinitializer", "none");

    private Highlighter() {}

    /** In order, without the plain stretches between them. */
    public static List<Run> runs(String line, Notation notation) {
        Pattern tokens = notation.tokens();
        return tokens == null ? runsOfIr(line) : runsOf(tokens, line);
    }

    private static List<Run> runsOf(Pattern tokens, String line) {
        List<Style> styles = Arrays.stream(Style.values())
                .filter(style -> tokens.pattern().contains("(?<" + style + ">"))
                .toList();
        List<Run> runs = new ArrayList<>();
        for (Matcher token = tokens.matcher(line); token.find(); ) {
            for (Style style : styles) {
                if (token.group(style.name()) != null)
                    runs.add(new Run(token.start(style.name()), token.end(style.name()), style));
            }
        }
        return runs;
    }

    private static List<Run> runsOfIr(String line) {
        List<Run> runs = new ArrayList<>();
        Lexer lexer = new Lexer(line);
        while (lexer.next() != Token.END) {
            Style style = switch (lexer.token()) {
                case COMMENT -> Style.COMMENT;
                case WORD -> ofWord(line.substring(lexer.start(), lexer.end()));
                case LOCAL -> Style.LOCAL;
                case GLOBAL, COMDAT -> Style.GLOBAL;
                case LABEL -> runs.isEmpty() ? Style.LABEL : Style.KEYWORD;
                case INTEGER, REAL -> Style.LITERAL;
                case STRING -> Style.STRING;
                case METADATA_NAME, METADATA_NUMBER, ATTRIBUTE_GROUP, DEBUG_RECORD, SUMMARY -> Style.METADATA;
                case PUNCTUATION, INVALID, END -> null;
            };
            if (style != null) runs.add(new Run(lexer.start(), lexer.end(), style));
        }
        return runs;
    }

    private static Style ofWord(String word) {
        if (Parser.isOpcode(word) || DEFINERS.contains(word)) return Style.OPCODE;
        if (Parser.isTypeKeyword(word)) return Style.TYPE;
        return LITERALS.contains(word) ? Style.LITERAL : Style.KEYWORD;
    }
}
