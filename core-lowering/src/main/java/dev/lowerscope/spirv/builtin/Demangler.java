package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads as much of the Itanium ABI's mangling as builtins use. Where a symbol goes beyond that, its later parameters are unknown. */
public final class Demangler {
    private static final int DEEPEST = 64;
    private static final String UNSIGNED = "htjmy";

    private final String text;
    private int at = "_Z".length();
    private int depth;

    /** What {@code S_}, {@code S0_} and so on refer back to. */
    private final List<Prototype.Parameter> seen = new ArrayList<>();

    private List<Prototype.Parameter> templateArguments = List.of();

    private Demangler(String text) {
        this.text = text;
    }

    public static Prototype read(String symbol) {
        if (!symbol.startsWith("_Z")) return new Prototype(symbol, false, List.of());
        Demangler in = new Demangler(symbol);
        String name = symbol;
        List<Prototype.Parameter> parameters = new ArrayList<>();
        try {
            name = in.identifier();
            in.signature(parameters);
        } catch (Rejection beyondUs) {
            // What has been read still holds.
        }
        return new Prototype(name, true, List.copyOf(parameters));
    }

    private void signature(List<Prototype.Parameter> parameters) {
        if (accept("I")) {
            seen.add(Prototype.Parameter.UNKNOWN);
            templateArguments = arguments();
            // A template's symbol also has its result.
            type();
        }
        while (at < text.length() && !text.substring(at).equals("v")) parameters.add(type());
    }

    private boolean accept(String word) {
        boolean found = text.startsWith(word, at);
        if (found) at += word.length();
        return found;
    }

    private Rejection unknown() {
        return Rejection.unsupported("cannot demangle " + text);
    }

    private boolean atDigit() {
        return at < text.length() && Spelling.isDigit(text.charAt(at));
    }

    private int number() {
        int start = at;
        while (atDigit()) at++;
        if (at == start || at - start > 6) throw unknown();
        return Integer.parseInt(text, start, at, 10);
    }

    private String identifier() {
        int length = number();
        if (at + length > text.length()) throw unknown();
        at += length;
        return text.substring(at - length, at);
    }

    private void skipPast(char end) {
        at = text.indexOf(end, at) + 1;
        if (at == 0) throw unknown();
    }

    private List<Prototype.Parameter> arguments() {
        List<Prototype.Parameter> arguments = new ArrayList<>();
        while (!accept("E")) {
            boolean literal = accept("L");
            arguments.add(type());
            if (literal) skipPast('E');
        }
        return arguments;
    }

    private Prototype.Parameter type() {
        if (at >= text.length() || ++depth > DEEPEST) throw unknown();
        Prototype.Parameter type = typeAtDepth();
        depth--;
        return type;
    }

    private Prototype.Parameter typeAtDepth() {
        char letter = text.charAt(at);
        Type scalar = switch (letter) {
            case 'b' -> IntType.I1;
            case 'c', 'a', 'h' -> IntType.I8;
            case 's', 't' -> IntType.I16;
            case 'i', 'j' -> IntType.I32;
            case 'l', 'm', 'x', 'y' -> IntType.I64;
            case 'f' -> FloatType.FLOAT;
            case 'd' -> FloatType.DOUBLE;
            default -> null;
        };
        if (scalar != null || letter == 'v' || letter == 'z') {
            at++;
            return new Prototype.Parameter(scalar, UNSIGNED.indexOf(letter) >= 0, null);
        }
        if (accept("Dh") || accept("DF16_")) return new Prototype.Parameter(FloatType.HALF, false, null);
        if (accept("DF16b")) return new Prototype.Parameter(FloatType.BFLOAT, false, null);
        if (accept("S")) return withArguments(earlier(seen));
        if (accept("T")) return remember(earlier(templateArguments));
        if (accept("P") || accept("R")) return remember(new Prototype.Parameter(null, false, type()));
        if (accept("U7_Atomic")) return remember(type());
        if (accept("Dv")) return remember(vector());
        if (accept("N")) return nested();
        if (atDigit())
            return withArguments(remember(new Prototype.Parameter(Handles.named(identifier()), false, null)));
        return qualified();
    }

    private Prototype.Parameter remember(Prototype.Parameter type) {
        seen.add(type);
        return type;
    }

    /** {@code _} is the first, and a number in base 36 before it one of the later. */
    private Prototype.Parameter earlier(List<Prototype.Parameter> candidates) {
        int start = at;
        skipPast('_');
        String digits = text.substring(start, at - 1);
        if (!digits.matches("[0-9A-Z]{0,4}")) throw unknown();
        int index = digits.isEmpty() ? 0 : Integer.parseInt(digits, 36) + 1;
        if (index >= candidates.size()) throw unknown();
        return candidates.get(index);
    }

    private Prototype.Parameter withArguments(Prototype.Parameter template) {
        if (!accept("I")) return template;
        arguments();
        return remember(Prototype.Parameter.UNKNOWN);
    }

    private Prototype.Parameter vector() {
        int lanes = number();
        if (lanes == 0 || !accept("_")) throw unknown();
        Prototype.Parameter lane = type();
        Type element = lane.type();
        return new Prototype.Parameter(
                element == null || element.isVector() ? null : new VectorType(element, lanes), lane.unsigned(), null);
    }

    private Prototype.Parameter nested() {
        while (!accept("E")) type();
        return Prototype.Parameter.UNKNOWN;
    }

    /** Address space, restrict, volatile and const together make one type to refer back to. */
    private Prototype.Parameter qualified() {
        int start = at;
        while (!text.startsWith("U7_Atomic", at) && accept("U")) identifier();
        Stream.of("r", "V", "K").forEach(this::accept);
        if (at == start) throw unknown();
        return remember(type());
    }
}
