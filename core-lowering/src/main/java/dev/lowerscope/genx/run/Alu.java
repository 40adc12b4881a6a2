package dev.lowerscope.genx.run;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** vISA's arithmetic, by mnemonic. Integers are exact, and wrap or saturate only as the result is written. */
record Alu(Coder code, Type scalar, boolean signed, boolean saturates) {
    private static final Map<String, String> INTEGER =
            Words.pairs("add=ADD add3=ADD addc=ADD subb=SUB mul=MUL div=SDIV mod=SREM and=AND or=OR xor=XOR");
    private static final Map<String, String> EXACT =
            Words.pairs("min=fmin max=fmax mad=fma sqrtm=sqrt rndd=floor rndu=ceil rnde=rint rndz=trunc frc=frac");
    private static final Map<String, String> APPROXIMATE = Words.pairs(
            "div=divide inv=recip sqrt=sqrt rsqrt=rsqrt sin=sin cos=cos exp=exp2 log=log2 pow=pow tanh=tanh");

    /** An operand with its modifiers. The absolute value is taken first. */
    record Source(Reg value, boolean signed, boolean negated, boolean absolute, boolean inverted) {
        Source(Reg value, boolean signed) {
            this(value, signed, false, false, false);
        }
    }

    /** {@code detail} is the truth table of {@code bfn}. */
    Reg apply(String name, int detail, List<Source> sources) {
        if (sources.get(0).value.scalar().isFloat())
            return written(onFloats(name, floats(sources, !name.equals("mov"))));
        boolean ordered = saturates || scalar.isFloat() || name.matches("min|max|div|mod|avg|asr");
        return written(onIntegers(
                name, detail, sources, integers(sources, ordered, saturates && name.matches("mul|mad|shl"))));
    }

    Reg select(Reg condition, List<Source> sources) {
        List<Reg> in = sources.get(0).value.scalar().isFloat()
                ? floats(sources, true)
                : integers(sources, saturates || scalar.isFloat(), false);
        return written(code.select(condition, in.get(0), in.get(1)));
    }

    /** {@code relation} is such as {@code le}. */
    Reg compare(String relation, List<Source> sources) {
        String upper = relation.toUpperCase(Locale.ROOT);
        if (!sources.get(0).value.scalar().isFloat()) {
            List<Reg> in = integers(sources, true, false);
            return code.icmp(Condition.valueOf(upper.matches("EQ|NE") ? upper : "S" + upper), in.get(0), in.get(1));
        }
        List<Reg> in = floats(sources, false);
        return code.fcmp(Condition.valueOf((upper.equals("NE") ? "U" : "O") + upper), in.get(0), in.get(1));
    }

    /** Whether the sum of {@code add3.o} does not fit. */
    Reg overflow(List<Source> sources) {
        Reg sum = onIntegers("add3", 0, sources, integers(sources, true, false));
        return code.icmp(Condition.NE, code.resize(code.resize(sum, scalar, false), sum.scalar(), signed), sum);
    }

    /** The carry of {@code addc} or the borrow of {@code subb}. */
    Reg carry(String name, List<Source> sources) {
        return written(code.resize(
                code.overflows(
                        name.equals("addc") ? Opcode.ADD : Opcode.SUB,
                        sources.get(0).value,
                        sources.get(1).value,
                        false),
                IntType.I64,
                false));
    }

    /** In a width that holds them all with their signs, or that will do if only the low bits count. */
    private List<Reg> integers(List<Source> sources, boolean ordered, boolean multiplied) {
        boolean wide =
                multiplied || (ordered && sources.stream().anyMatch(source -> source.value.width() == Long.SIZE));
        Type type = wide ? new IntType(3 * Long.SIZE) : IntType.I64;
        List<Reg> all = new ArrayList<>();
        for (Source source : sources) {
            Reg value = code.resize(source.value, type, source.signed);
            if (source.absolute && source.signed) value = code.abs(value);
            all.add(source.negated ? code.negate(value) : source.inverted ? code.not(value) : value);
        }
        return all;
    }

    private List<Reg> floats(List<Source> sources, boolean withResult) {
        Stream<Type> types = Stream.concat(
                sources.stream().map(source -> source.value.scalar()),
                withResult && scalar.isFloat() ? Stream.of(scalar) : Stream.empty());
        Type widest = types.max(Comparator.comparing(Type::bits)).orElseThrow();
        List<Reg> all = new ArrayList<>();
        for (Source source : sources) {
            Reg value = code.convertFloat(source.value, widest);
            if (source.absolute) value = code.fabs(value);
            all.add(source.negated ? code.fneg(value) : value);
        }
        return all;
    }

    /** A conversion from a float to an integer always saturates. */
    private Reg written(Reg value) {
        if (!scalar.isFloat())
            return value.scalar().isFloat()
                    ? code.toInteger(value, scalar, signed, true)
                    : saturates ? code.saturate(value, true, scalar, signed) : code.resize(value, scalar, false);
        Reg real = value.scalar().isFloat() ? code.convertFloat(value, scalar) : code.toFloat(value, scalar, true);
        return saturates ? code.clampToUnit(real) : real;
    }

    private Reg onFloats(String name, List<Reg> in) {
        Library library = new Library(code);
        Reg x = in.get(0);
        if (EXACT.containsKey(name)) return library.call(EXACT.get(name), x.type(), in);
        if (APPROXIMATE.containsKey(name)) {
            code.under(code.rules().with(Set.of(Flag.AFN)));
            // The unit raises the magnitude to the power.
            return name.equals("pow")
                    ? library.call("pow", code.fabs(x), in.get(1))
                    : library.call(APPROXIMATE.get(name), x.type(), in);
        }
        return switch (name) {
            case "mov" -> x;
            case "add" -> code.arithmetic(Opcode.FADD, x, in.get(1));
            case "mul" -> code.arithmetic(Opcode.FMUL, x, in.get(1));
            case "divm" -> code.arithmetic(Opcode.FDIV, x, in.get(1));
            case "lrp" -> library.call("mix", in.get(2), in.get(1), x);
            default -> throw Rejection.unsupported("cannot run " + name + " on floats");
        };
    }

    private Reg onIntegers(String name, int table, List<Source> sources, List<Reg> in) {
        Reg x = in.get(0);
        Reg y = in.get(Math.min(1, in.size() - 1));
        Reg z = in.get(in.size() - 1);
        if (INTEGER.containsKey(name))
            return in.stream()
                    .reduce((a, b) -> code.binary(Opcode.valueOf(INTEGER.get(name)), a, b))
                    .orElseThrow();
        Reg own = sources.get(0).value;
        UnaryOperator<Reg> word = value -> code.resize(value, IntType.I32, false);
        UnaryOperator<Reg> places = count ->
                code.binary(Opcode.AND, count, scalar.bits() == Long.SIZE || own.width() == Long.SIZE ? 63 : 31);
        return switch (name) {
            case "mov" -> x;
            case "not" -> code.not(x);
            case "mad" -> code.add(code.mul(x, y), z);
            case "mulh" -> code.shiftRight(code.mul(x, y), Integer.SIZE, true);
            case "avg" -> code.shiftRight(code.binary(Opcode.ADD, code.add(x, y), 1), 1, true);
            case "min" -> code.min(x, y, true);
            case "max" -> code.max(x, y, true);
            case "shl" -> code.binary(Opcode.SHL, x, places.apply(y));
            case "asr" -> code.binary(Opcode.ASHR, x, places.apply(y));
            case "shr" ->
                code.binary(
                        Opcode.LSHR,
                        own.width() == Long.SIZE || scalar.bits() == Long.SIZE
                                ? x
                                : code.binary(Opcode.AND, x, 0xFFFF_FFFFL),
                        places.apply(y));
            case "rol", "ror" -> code.funnelShift(own, own, y, name.equals("rol"));
            case "cbit" -> code.countOnes(own);
            case "lzd" -> code.leadingZeros(word.apply(x));
            case "bfrev" -> code.reverse(word.apply(x), 1);
            case "fbl" -> code.firstBit(word.apply(x), IntType.I32, false, false);
            case "fbh" -> {
                Reg place = code.firstBit(word.apply(x), IntType.I32, true, sources.get(0).signed);
                yield code.select(code.icmp(Condition.SLT, place, 0), place, code.sub(code.i32(31), place));
            }
            case "bfe" -> code.extractBits(word.apply(z), places.apply(y), places.apply(x), signed);
            case "bfi" -> code.insertBits(word.apply(z), word.apply(in.get(2)), places.apply(y), places.apply(x));
            case "bfn" -> code.map(x.type(), (a, b, c) -> lookUp(table, a, b, c), x, y, z);
            case "dp4a" ->
                code.add(
                        x,
                        code.resize(
                                code.dotOfBytes(
                                        word.apply(y), sources.get(1).signed, word.apply(z), sources.get(2).signed),
                                x.type(),
                                true));
            default -> throw Rejection.unsupported("cannot run " + name + " on integers");
        };
    }

    private static long lookUp(int table, long a, long b, long c) {
        long result = 0;
        for (int row = 0; row < Byte.SIZE; row++) {
            if ((table >> row & 1) != 0)
                result |= ((row & 1) == 0 ? ~a : a) & ((row & 2) == 0 ? ~b : b) & ((row & 4) == 0 ? ~c : c);
        }
        return result;
    }
}
