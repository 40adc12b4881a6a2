package dev.lowerscope.syntax;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Placeholder;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.constant.SymbolConstant;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.ByteType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads operands: names, constants and constant expressions. */
final class ValueParser {
    private static final Map<String, Blank.Kind> BLANKS = Spelling.byKeyword(Blank.Kind.values());
    private static final Pattern HEX_INTEGER = Pattern.compile("[us]0x\\p{XDigit}+");
    private static final Set<String> VALUE_KEYWORDS =
            Set.of("true", "false", "c", "splat", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth", "asm");
    private static final Set<String> ASM_KEYWORDS = Set.of("sideeffect", "alignstack", "inteldialect", "unwind");

    private record BlockAddress(Name function, Name block, Placeholder placeholder, Span span) {}

    private final Map<String, Value> numbers = new HashMap<>();
    private final FloatReader floats = new FloatReader();
    private final Tokens in;
    private final TypeParser types;
    private final Scope globals;
    private final OperationParser operations;
    private final MetadataParser metadata;
    private final List<BlockAddress> blockAddresses = new ArrayList<>();
    private final Statements.@Nullable Builder shown;
    private @Nullable Scope locals;
    private boolean constantOnly;

    /** {@code shown} is told of each operand, for a reader of statements. */
    ValueParser(Tokens in, TypeParser types, Scope globals, Statements.@Nullable Builder shown) {
        this.shown = shown;
        this.in = in;
        this.types = types;
        this.globals = globals;
        this.operations = new OperationParser(in, types, this);
        this.metadata = new MetadataParser(in, this);
    }

    OperationParser operations() {
        return operations;
    }

    FloatReader floats() {
        return floats;
    }

    MetadataParser metadata() {
        return metadata;
    }

    /** The function whose body is being read, or null between functions. */
    void setLocals(@Nullable Scope locals) {
        this.locals = locals;
        this.constantOnly = false;
    }

    void beginInstruction() {
        constantOnly = false;
    }

    Value typed() {
        return value(types.valueType());
    }

    Value label() {
        in.expect("label");
        return value(BasicType.LABEL);
    }

    Value value(Type type) {
        int start = in.start();
        Value value = read(type);
        if (shown != null && !constantOnly) shown.operand(start, in.previousEnd(), value);
        return value;
    }

    private Value read(Type type) {
        if (type == BasicType.METADATA) return new Metadata.AsOperand(metadata.operand());
        if (in.atDefinition()) throw in.expected("a value");
        Span span = in.span();
        if (in.at(Token.LOCAL)) {
            if (locals == null || constantOnly)
                throw in.error(
                        Kind.SYNTAX, "a constant or a metadata node cannot contain the local value " + in.text());
            return locals.use(in.name(), type, span, null);
        }
        if (in.at(Token.GLOBAL)) return globals.use(in.name(), type, span, null);
        if (in.at(Token.INTEGER) || in.at(Token.REAL)) return sharedNumber(type);
        Value constant = withoutLocals(() -> in.at(Token.WORD) ? keyword(type) : aggregate(type));
        if (constant.type().equals(type)) return constant;
        throw misfit(span.start(), "the constant has type %s, but is used as %s".formatted(constant.type(), type));
    }

    /** Reads the inside of a constant or a metadata node, which belongs to no function. */
    <T> T withoutLocals(Supplier<T> inside) {
        boolean outer = constantOnly;
        constantOnly = true;
        T read = in.nested(inside);
        constantOnly = outer;
        return read;
    }

    /** A module repeats few numbers, and a decimal fraction is slow to read. */
    private Value sharedNumber(Type type) {
        String spelling = in.text();
        Value known = numbers.get(spelling);
        if (known != null && known.type().equals(type)) {
            in.advance();
            return known;
        }
        Value number = number(type);
        numbers.put(spelling, number);
        return number;
    }

    /** A callee. Its signature is known only after its arguments, so the result waits for that. */
    java.util.function.Function<FunctionType, Value> callee(int addressSpace) {
        Type pointer = addressSpace == 0 ? PointerType.PTR : new PointerType(addressSpace, null);
        Span span = in.span();
        Scope scope = in.at(Token.GLOBAL) ? globals : in.at(Token.LOCAL) && !in.atDefinition() ? locals : null;
        if (scope != null) {
            Name name = in.name();
            return signature -> scope.use(name, pointer, span, signature);
        }
        Value callee = in.accept("asm") ? inlineAsm() : value(pointer);
        return signature -> callee;
    }

    private Value inlineAsm() {
        List<String> keywords = new ArrayList<>();
        while (ASM_KEYWORDS.contains(in.word())) keywords.add(in.take());
        String template = in.string();
        in.expect(',');
        return new InlineAsm(keywords, template, in.string());
    }

    private Value number(Type type) {
        Span span = in.span();
        boolean integer = in.at(Token.INTEGER);
        String literal = in.take();
        if (!integer && type instanceof FloatType real) return floats.read(real, literal, span);
        if (integer && type instanceof IntType whole && literal.length() < 19)
            return ConstantInt.of(whole, Long.parseLong(literal));
        if (integer && isWhole(type)) return whole(type, new BigInteger(literal));
        String remedy = type.isFloat()
                ? "write " + literal + ".0"
                : type.isVector() ? "write splat (" + type.scalar() + " " + literal + ")" : null;
        throw new Rejection(Kind.TYPE, span, literal + " is not a value of type " + type, remedy);
    }

    private static boolean isWhole(Type type) {
        return type.isInteger() || type instanceof ByteType;
    }

    private static Value whole(Type type, BigInteger value) {
        ConstantInt integer = ConstantInt.of(new IntType((int) type.bits()), value);
        return type instanceof ByteType ? integer.asBytes() : integer;
    }

    /** Whether a value can start with the word. */
    static boolean isValueKeyword(String word) {
        return BLANKS.containsKey(word)
                || VALUE_KEYWORDS.contains(word)
                || OperationParser.opcode(word) != null
                || HEX_INTEGER.matcher(word).matches();
    }

    private Value keyword(Type type) {
        String word = in.text();
        Blank.Kind blank = BLANKS.get(word);
        if (blank != null) return blank(type, blank);
        if (in.at("true") || in.at("false")) return ConstantInt.i1(in.take().equals("true"));
        if (in.accept("c"))
            return new ConstantString(
                    in.string(), type.member(0) instanceof ByteType ? new ByteType(Byte.SIZE) : IntType.I8);
        if (type instanceof VectorType vector && in.accept("splat")) return splat(vector);
        if (in.accept("blockaddress")) return blockAddress(type);
        if (in.accept("dso_local_equivalent") || in.accept("no_cfi"))
            return new SymbolConstant(type, word, List.of(value(type)));
        if (in.accept("ptrauth")) {
            in.expect('(');
            return new SymbolConstant(type, word, in.listUntil(')', this::typed));
        }
        if (isWhole(type) && HEX_INTEGER.matcher(word).matches()) {
            BigInteger value = new BigInteger(in.take().substring(3), 16);
            boolean negative = word.charAt(0) == 's' && value.signum() > 0;
            return whole(type, negative ? value.subtract(BigInteger.ONE.shiftLeft(value.bitLength())) : value);
        }
        Opcode opcode = OperationParser.opcode(word);
        if (opcode == null || !opcode.isPure()) throw in.expected("a value");
        in.advance();
        return operations.constantExpression(opcode);
    }

    private Value blank(Type type, Blank.Kind kind) {
        boolean fits = switch (kind) {
            case NULL -> type.isPointer();
            case NONE -> type == BasicType.TOKEN;
            default -> type != BasicType.LABEL;
        };
        if (!fits) throw in.error(Kind.TYPE, kind + " is not a value of type " + type);
        in.advance();
        return kind == Blank.Kind.ZEROINITIALIZER ? Constant.zero(type) : new Blank(type, kind);
    }

    private Value splat(VectorType type) {
        in.expect('(');
        Value lane = typed();
        in.expect(')');
        return Aggregate.splat((VectorType) type.withScalar(lane.type()), lane);
    }

    private Value aggregate(Type type) {
        int start = in.start();
        List<Value> members;
        if (type instanceof ArrayType && in.accept('[')) {
            members = in.listUntil(']', this::typed);
        } else if (type.isVector() && in.accept('<')) {
            members = in.listUntil('>', this::typed);
        } else if (type instanceof StructType struct && in.at(struct.isPacked() ? '<' : '{')) {
            if (struct.isPacked()) in.advance();
            in.expect('{');
            members = in.listUntil('}', this::typed);
            if (struct.isPacked()) in.expect('>');
        } else {
            throw in.expected("a value of type " + type);
        }
        // A log of passes shows a function without the types that it uses, so a reader learns what it can of them here.
        if (shown != null
                && type instanceof StructType struct
                && !struct.isSized()
                && members.stream().allMatch(ConstantInt.class::isInstance))
            struct.setBody(members.stream().map(Value::type).toList(), false);
        if (members.size() != type.memberCount()) {
            String count = Words.count(type.memberCount(), "element");
            throw misfit(start, "%s has %s, but the constant has %s".formatted(type, count, members.size()));
        }
        for (int i = 0; i < members.size(); i++) {
            Type given = members.get(i).type();
            if (!given.equals(type.member(i)))
                throw misfit(
                        start, "element %s has type %s, but %s holds %s".formatted(i, given, type, type.member(i)));
        }
        return new Aggregate(type, members);
    }

    private Rejection misfit(int start, String message) {
        return new Rejection(Kind.TYPE, in.since(start), message);
    }

    private Value blockAddress(Type type) {
        in.expect('(');
        in.require(Token.GLOBAL, "a function");
        Span functionSpan = in.span();
        Name function = in.name();
        in.expect(',');
        in.require(Token.LOCAL, "a label");
        Span span = in.span();
        Placeholder block = new Placeholder(BasicType.LABEL);
        blockAddresses.add(new BlockAddress(function, in.name(), block, span));
        in.expect(')');
        return new SymbolConstant(
                type, "blockaddress", List.of(globals.use(function, type, functionSpan, null), block));
    }

    void resolveBlockAddresses(Map<Name, Scope> bodies, Diagnostics diagnostics) {
        for (BlockAddress address : blockAddresses) {
            Scope body = bodies.get(address.function());
            if (body != null && body.find(address.block()) instanceof Block block) {
                address.placeholder().replaceAllUsesWith(block);
            } else {
                diagnostics.error(
                        Kind.UNDEFINED, address.span(), "@" + address.function() + " has no block %" + address.block());
            }
        }
    }
}
