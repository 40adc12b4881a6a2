package dev.lowerscope.syntax;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.ByteType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads types, and keeps the named ones. */
final class TypeParser {
    private static final Map<String, Type> KEYWORDS = Stream.<Type[]>of(
                    BasicType.values(),
                    FloatType.values(),
                    new Type[] {IntType.I1, IntType.I8, IntType.I16, IntType.I32, IntType.I64})
            .flatMap(Arrays::stream)
            .collect(Collectors.toUnmodifiableMap(Type::toString, type -> type));
    private static final Pattern INTEGER = Pattern.compile("[ib]\\d+");

    private final Tokens in;
    private final IrModule module;
    private final boolean bytesAsIntegers;
    private final Map<Name, Type> named = new HashMap<>();
    private final Map<Name, Span> undefined = new HashMap<>();
    private final Map<VectorType, VectorType> vectors = new HashMap<>();

    TypeParser(Tokens in, IrModule module, boolean bytesAsIntegers) {
        this.bytesAsIntegers = bytesAsIntegers;
        this.in = in;
        this.module = module;
    }

    static boolean isTypeKeyword(String word) {
        return KEYWORDS.containsKey(word)
                || word.equals("ptr")
                || word.equals("target")
                || INTEGER.matcher(word).matches();
    }

    /** {@code %name = type ...}. */
    void definition() {
        Span span = in.span();
        Name name = in.name();
        if (named.containsKey(name) && undefined.remove(name) == null) {
            throw new Rejection(Kind.REDEFINED, span, "redefinition of type %" + name);
        }
        boolean mentioned = named.containsKey(name);
        StructType struct = (StructType) named.computeIfAbsent(name, TypeParser::opaque);
        in.expect('=');
        in.expect("type");
        if (!in.accept("opaque")) {
            Type body = type();
            if (body instanceof StructType literal && literal.name() == null) {
                if (contains(literal, struct, new HashSet<>()))
                    throw new Rejection(Kind.TYPE, span, "type %" + name + " contains itself");
                struct.setBody(literal.parts(), literal.isPacked());
            } else if (mentioned) {
                throw new Rejection(Kind.TYPE, span, "only a struct type can be used before its definition");
            } else {
                named.put(name, body);
                return;
            }
        }
        struct.setSpan(in.since(span.start()));
        module.add(struct);
    }

    private static StructType opaque(Name name) {
        return StructType.named(name.text(), name.numbered());
    }

    private static boolean contains(Type outer, StructType wanted, Set<Type> seen) {
        if (outer.isPointer() || !seen.add(outer)) return false;
        return outer.equals(wanted) || outer.parts().stream().anyMatch(part -> contains(part, wanted, seen));
    }

    void reportUndefined(Diagnostics diagnostics) {
        undefined.forEach((name, span) -> diagnostics.error(Kind.UNDEFINED, span, "use of undefined type %" + name));
    }

    Type type() {
        Type type = in.at(Token.WORD) && !in.at("target") ? keyword() : in.nested(this::compound);
        for (int suffixes = 0; suffixes < Tokens.MAX_NESTING; suffixes++) {
            if (in.at('*') || in.at("addrspace")) {
                int space = in.addressSpace();
                if (type.isVoid()) throw in.error(Kind.TYPE, "there are no pointers to void; use ptr or i8*");
                in.expect('*');
                type = module.pointerTo(type, space);
            } else if (in.accept('(')) {
                Type result = type;
                type = in.nested(() -> function(result));
            } else {
                break;
            }
        }
        return type;
    }

    /** A type that a value can have. */
    Type valueType() {
        return such(Type::isFirstClass, "the type of a value");
    }

    private Type such(Predicate<Type> allowed, String role) {
        int start = in.start();
        Type type = type();
        if (!allowed.test(type)) throw new Rejection(Kind.TYPE, in.since(start), type + " cannot be " + role);
        return type;
    }

    private Type keyword() {
        if (in.accept("ptr")) {
            int space = in.addressSpace();
            if (in.at('*')) throw in.error(Kind.TYPE, "ptr* is no type; use ptr");
            return space == 0 ? PointerType.PTR : new PointerType(space, null);
        }
        Type type = KEYWORDS.get(in.text());
        if (type == null) {
            if (!INTEGER.matcher(in.text()).matches()) throw in.expected("a type");
            int width = in.text().length() > 9 ? 0 : Integer.parseInt(in.text().substring(1));
            if (width < 1 || width > IntType.MAX_WIDTH)
                throw in.error(Kind.TYPE, "an integer has 1 to " + IntType.MAX_WIDTH + " bits");
            boolean bytes = in.text().startsWith("b") && !bytesAsIntegers;
            if (bytes) module.noteByteType();
            type = bytes ? new ByteType(width) : new IntType(width);
        }
        in.advance();
        return type;
    }

    private Type compound() {
        if (in.at(Token.LOCAL) && !in.atDefinition()) return reference();
        if (in.accept("target")) return target();
        if (in.accept('{')) return StructType.literal(in.listUntil('}', this::member), false);
        if (in.accept('[')) {
            long length = in.unsigned("an array length", Long.MAX_VALUE);
            in.expect("x");
            Type element = member();
            in.expect(']');
            return new ArrayType(element, length);
        }
        if (!in.accept('<')) throw in.expected("a type");
        Type type = in.accept('{') ? StructType.literal(in.listUntil('}', this::member), true) : vector();
        in.expect('>');
        return type;
    }

    private Type reference() {
        Span span = in.span();
        return named.computeIfAbsent(in.name(), name -> {
            undefined.put(name, span);
            return opaque(name);
        });
    }

    private Type member() {
        return such(
                type -> type.isFirstClass() && (!(type instanceof BasicType) || type.isSized()),
                "a member of an array or a struct");
    }

    private Type vector() {
        boolean scalable = in.accept("vscale");
        if (scalable) in.expect("x");
        if (in.at("0")) throw in.error(Kind.TYPE, "a vector has at least one element");
        int lanes = (int) in.unsigned("a vector length", Integer.MAX_VALUE);
        in.expect("x");
        Type element = such(
                type -> type.isInteger()
                        || type instanceof ByteType
                        || type.isFloat()
                        || type.isPointer()
                        || type instanceof TargetType,
                "the element of a vector");
        return vectors.computeIfAbsent(new VectorType(element, lanes, scalable), fresh -> fresh);
    }

    private Type target() {
        in.expect('(');
        String name = in.string();
        List<Type> types = new ArrayList<>();
        List<Long> numbers = new ArrayList<>();
        while (in.accept(',')) {
            if (in.at(Token.INTEGER) || !numbers.isEmpty())
                numbers.add(in.unsigned("an integer parameter", 0xFFFF_FFFFL));
            else types.add(type());
        }
        in.expect(')');
        return new TargetType(name, List.copyOf(types), List.copyOf(numbers));
    }

    private Type function(Type result) {
        List<Type> parameters = new ArrayList<>();
        boolean variadic = parameters(() -> parameters.add(valueType()));
        return new FunctionType(result, parameters, variadic);
    }

    /** Reads parameters up to and including the closing parenthesis, and tells whether they end in an ellipsis. */
    boolean parameters(Runnable parameter) {
        if (in.accept(')')) return false;
        do {
            if (in.accept("...")) {
                in.expect(')');
                return true;
            }
            parameter.run();
        } while (in.accept(','));
        if (!in.accept(')')) throw in.expected("',' or ')'");
        return false;
    }
}
