package dev.lowerscope.tests.fuzz;

import dev.lowerscope.syntax.Parser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Damages a text a little, in the ways of a slipping hand and in ways that tend to leave it valid but strange. */
record Mutator(Random random) {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*\"|<\\d+ x \\w+>|[%@!#]?[-\\w.$]+|\\S");
    private static final List<String> TYPES = List.of(
            "i1",
            "i8",
            "i16",
            "i24",
            "i32",
            "i64",
            "i128",
            "half",
            "bfloat",
            "float",
            "double",
            "fp128",
            "ptr",
            "void",
            "{}",
            "[0 x i8]",
            "[2 x i32]",
            "<1 x i32>",
            "<2 x i1>",
            "<3 x half>",
            "<4 x float>",
            "<5 x i16>",
            "<2 x ptr>",
            "<64 x i64>",
            "<vscale x 2 x i32>");
    private static final List<String> VALUES = List.of(
            "0",
            "1",
            "-1",
            "2",
            "3",
            "7",
            "11",
            "12",
            "64",
            "255",
            "65536",
            "2147483647",
            "4294967295",
            "undef",
            "poison",
            "zeroinitializer",
            "null");

    String mutate(String text) {
        String mutant = text;
        for (int changes = 1 + random.nextInt(2); changes > 0 && !mutant.isBlank(); changes--)
            mutant = random.nextInt(4) == 0 ? inLines(mutant) : inTokens(mutant);
        return mutant;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String inLines(String text) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        int at = random.nextInt(lines.size());
        switch (random.nextInt(4)) {
            case 0 -> lines.add(at, pick(lines));
            case 1 -> Collections.swap(lines, at, Math.min(lines.size() - 1, at + 1 + random.nextInt(3)));
            default -> lines.remove(at);
        }
        return String.join("\n", lines) + "\n";
    }

    private String inTokens(String text) {
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        MatchResult token = pick(tokens);
        for (int tries = 0; tries < 3 && kindOf(token.group()).equals("mark"); tries++) token = pick(tokens);
        String kind = kindOf(token.group());
        int roll = random.nextInt(20);
        if (roll == 0)
            return text.substring(
                    0, token.start() + random.nextInt(token.group().length()));
        String other = roll == 1
                ? ""
                : roll == 2
                        ? pick(tokens).group()
                        : kind.equals("type")
                                ? pick(TYPES)
                                : kind.equals("number") || (kind.equals("%") && roll < 9)
                                        ? pick(VALUES)
                                        : pick(tokens.stream()
                                                .map(MatchResult::group)
                                                .filter(word -> kindOf(word).equals(kind))
                                                .toList());
        boolean everywhere = (kind.equals("type") || kind.equals("number") || kind.equals("@")) && random.nextBoolean();
        if (!everywhere) return text.substring(0, token.start()) + other + text.substring(token.end());
        String old = token.group();
        return TOKEN.matcher(text)
                .replaceAll(each -> Matcher.quoteReplacement(each.group().equals(old) ? other : each.group()));
    }

    private static String kindOf(String token) {
        char first = token.charAt(0);
        if (token.length() > 1 && (first == '<' || TYPES.contains(token))) return "type";
        if (Character.isLetter(first)) return Parser.isOpcode(token) ? "opcode" : "word";
        return Character.isDigit(first) || first == '-'
                ? "number"
                : token.length() == 1 ? "mark" : String.valueOf(first);
    }
}
