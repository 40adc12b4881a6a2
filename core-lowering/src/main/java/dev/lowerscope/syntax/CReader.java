package dev.lowerscope.syntax;

import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Statement.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the functions, declarations and block comments of a text in a language like C. It goes by the shape {@code Type name}, and
 * knows no grammar, so it also reads what is half typed. A member is defined with a dot before its name, as it is used.
 */
final class CReader {
    private static final String CONTROL = "if|else|for|while|do|switch|case|default|break|continue|return|discard|goto";
    private static final String QUALIFIERS = "const|static|inline|extern|volatile|struct|enum|typedef|sizeof";
    private static final Pattern TOKEN =
            Pattern.compile("//.*|/\\*(?s:.*?)(?:\\*/|\\z)|\"(?:\\\\.|[^\"\\\\\\n])*+\"|#\\s*\\w+|\\w+|\\S");
    private static final Pattern NAME = Pattern.compile("(?!(?:" + CONTROL + ")$)[A-Za-z_]\\w*");

    private final Pattern builtInTypes;
    private final Pattern keywords;
    private final List<MatchResult> tokens = new ArrayList<>();
    private final List<MatchResult> comments = new ArrayList<>();
    private final Set<String> ownTypes = new HashSet<>();
    private final Statements.Builder out = new Statements.Builder();

    /** For each open brace, what it belongs to. */
    private final Deque<Body> bodies = new ArrayDeque<>();

    private int parentheses;

    /** The depth of parentheses at which a comma leads to one more name of the same type; -1 if it does not. */
    private int listDepth = -1;

    private int statementStart;
    private int commentsDone;

    private enum Body {
        FUNCTION,
        STRUCT,
        INITIALIZER,
        OTHER
    }

    private CReader(Pattern keywords, Pattern builtInTypes) {
        this.keywords = keywords;
        this.builtInTypes = builtInTypes;
    }

    static Notation notation(String suffix, String ownKeywords, String ownTypes) {
        Pattern keywords = Pattern.compile(QUALIFIERS + "|" + ownKeywords);
        Pattern types = Pattern.compile("void|signed|unsigned|" + ownTypes);
        Pattern colours = Pattern.compile("(?<COMMENT>//.*|/\\*.*?(?:\\*/|$))|(?<STRING>\"(?:\\\\.|[^\"\\\\])*+\")"
                + "|(?<LITERAL>(?:\\.?\\d(?:[eE][-+]|[\\w.])*+|true\\b|false\\b))|(?<OPCODE>#\\s*\\w+|(?:" + CONTROL
                + ")\\b)"
                + "|(?<KEYWORD>(?:" + keywords + ")\\b)|(?<TYPE>(?:" + types + ")\\b)|(?<LABEL>(?i:SV_)\\w+)"
                + "|(?<GLOBAL>[A-Za-z_]\\w*+(?=\\s*\\())|(?<LOCAL>[A-Za-z_]\\w*)");
        return new Notation(suffix, colours, source -> new CReader(keywords, types).read(source), "//", Map.of());
    }

    private Statements read(SourceText source) {
        TOKEN.matcher(source.text()).results().forEach(token -> {
            if (token.group().startsWith("/*")) comments.add(token);
            else if (!token.group().startsWith("//")) tokens.add(token);
        });
        for (int at = 0; at < tokens.size(); at++) {
            Cancellation.check();
            take(at);
        }
        commentsBefore(source.text().length());
        return out.build(source.text());
    }

    private String word(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).group() : "";
    }

    private void take(int at) {
        switch (word(at)) {
            case "(", "[" -> parentheses++;
            case ")", "]" -> {
                if (--parentheses < listDepth) listDepth = -1;
            }
            case "{" -> open(at);
            case "}" -> close(at);
            case ";" -> end(at, Role.DECLARATION);
            default -> {
                if (isName(at) && isDeclared(at)) declare(at);
            }
        }
    }

    private void open(int at) {
        boolean called =
                IntStream.range(statementStart, at).anyMatch(each -> word(each).equals("("));
        boolean outside = !bodies.contains(Body.FUNCTION) && !bodies.contains(Body.STRUCT);
        if (word(at - 1).equals("=") || bodies.peek() == Body.INITIALIZER) {
            bodies.push(Body.INITIALIZER);
            parentheses++;
            return;
        }
        if (word(at - 1).equals("struct") || word(at - 2).equals("struct")) bodies.push(Body.STRUCT);
        else bodies.push(outside && called && !word(at - 1).equals("=") && !isBuffer(at) ? Body.FUNCTION : Body.OTHER);
        end(at, bodies.peek() == Body.FUNCTION ? Role.FUNCTION : Role.DECLARATION);
    }

    private boolean isBuffer(int brace) {
        return IntStream.range(statementStart, brace)
                .anyMatch(each -> word(each).matches("[ct]buffer"));
    }

    private void close(int at) {
        Body body = bodies.poll();
        if (body == Body.INITIALIZER) parentheses--;
        else end(at, body == Body.FUNCTION ? Role.END : Role.DECLARATION);
        if (body == Body.STRUCT && isName(at + 1)) {
            ownTypes.add(word(at + 1));
            declare(at + 1);
        }
    }

    private void end(int at, Role role) {
        int start = tokens.get(statementStart).start();
        commentsBefore(start);
        out.statement(start, tokens.get(at).end(), role, "", "");
        statementStart = at + 1;
        listDepth = -1;
        if (!word(at).equals(";")) parentheses = 0;
    }

    /** Statements must not overlap, so a comment inside one is left out. */
    private void commentsBefore(int offset) {
        int from = statementStart == 0 ? 0 : tokens.get(statementStart - 1).end();
        for (; commentsDone < comments.size() && comments.get(commentsDone).start() < offset; commentsDone++) {
            MatchResult comment = comments.get(commentsDone);
            if (comment.start() >= from) out.statement(comment.start(), comment.end(), Role.COMMENT, "", "");
        }
    }

    private boolean isName(int at) {
        return NAME.matcher(word(at)).matches()
                && !keywords.matcher(word(at)).matches()
                && !builtInTypes.matcher(word(at)).matches();
    }

    private boolean isDeclared(int at) {
        String before = word(at - 1);
        if (before.matches("#\\s*define|struct|enum|[ct]buffer"))
            return before.startsWith("#") || word(at + 1).matches("[{:]");
        if (before.equals(",")) return listDepth == parentheses && word(at + 1).matches("[=,;\\[]");
        return word(at + 1).matches("[=,;:()\\[]") && endsType(at - 1);
    }

    private boolean endsType(int last) {
        int at = last;
        while (word(at).matches("[*&]|const|restrict")) at--;
        if (word(at).equals(">")) {
            while (at > statementStart && !word(at).equals("<")) at--;
            at--;
        } else if (at == last && isName(at)) {
            // Two names in a row: the first is a type, perhaps from another file.
            return !word(at - 1).startsWith("#");
        }
        return builtInTypes.matcher(word(at)).matches() || ownTypes.contains(word(at));
    }

    private void declare(int at) {
        MatchResult name = tokens.get(at);
        if (word(at - 1).equals("struct") || word(statementStart).equals("typedef")) ownTypes.add(name.group());
        // A macro is a statement of its own, though no semicolon ends it.
        if (word(at - 1).startsWith("#")) statementStart = at - 1;
        if (bodies.peek() == Body.STRUCT && parentheses == 0) out.defines(name.start(), "." + name.group(), null);
        else out.defines(name.start(), name.end(), null);
        if (word(at - 1).startsWith("#")) end(at, Role.DECLARATION);
        else listDepth = parentheses;
    }
}
