package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Grammar;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The instructions of OpenCL.std and GLSL.std.450. */
final class ExtendedInstructions {
    /** Any other of GLSL's is in the {@link Library} under its name in small letters. */
    private static final Map<String, String> RENAMED = Words.pairs(
            "Round=rint RoundEven=rint SAbs=s_abs FSign=sign SSign=s_sign Fract=frac InverseSqrt=rsqrt UMin=u_min SMin=s_min UMax=u_max SMax=s_max UClamp=u_clamp SClamp=s_clamp FMix=mix NMin=fmin NMax=fmax NClamp=fclamp ModfStruct=modf FrexpStruct=frexp");

    private static final Pattern VECTOR_DATA = Pattern.compile("v(load|store)(a?)(_half)?n?(_r)?");
    private static final Pattern PACKING = Pattern.compile("(Pack|Unpack)([SU])norm\\dx(\\d+)");

    private ExtendedInstructions() {}

    static Reg compile(String set, String name, Operands in) {
        Reg result = set.equals(Grammar.GLSL) ? glsl(name, in) : openCl(name, in);
        if (result == null) throw Rejection.unsupported("cannot run " + set + " " + name);
        return result;
    }

    /** Null if there is none of that name. */
    static @Nullable Reg openCl(String name, Operands in) {
        Coder code = in.code();
        Type type = in.type();
        Matcher data = VECTOR_DATA.matcher(name);
        if (data.matches()) return vectorData(data, in);
        return switch (name) {
            case "printf", "prefetch" -> code.constant(type, 0);
            case "fract", "modf", "sincos" -> throughPointer(name, in, type);
            case "frexp", "remquo", "lgamma_r" -> throughPointer(name, in, type.withScalar(IntType.I32));
            default -> in.count() == 0 ? null : new Library(code).find(name, type, in.all());
        };
    }

    /** The second result goes to the last operand. */
    private static Reg throughPointer(String name, Operands in, Type second) {
        Reg both = new Library(in.code())
                .call(name, StructType.of(in.type(), second), in.all().subList(0, in.count() - 1));
        in.code().store(Layout.packed(second), in.last(), both.member(1));
        return both.member(0);
    }

    private static Reg vectorData(MatchResult name, Operands in) {
        Coder code = in.code();
        boolean loads = name.group(1).equals("load");
        Type held = loads ? in.type() : in.get(0).type();
        Type stored = name.group(3) == null ? held : held.withScalar(FloatType.HALF);
        int lanes = held.lanes() == 3 && !name.group(2).isEmpty() ? 4 : held.lanes();
        Reg address = code.advance(in.get(loads ? 1 : 2), in.get(loads ? 0 : 1), lanes * stored.scalarBits() / 8);
        if (name.group(4) != null) code.under(code.rules().rounded(Operands.rounding(in.literal(3))));
        if (!loads)
            return code.store(
                    Layout.packed(stored),
                    address,
                    stored.equals(held) ? in.get(0) : code.convertFloat(in.get(0), stored));
        Reg loaded = code.load(Layout.packed(stored), address);
        return stored.equals(held) ? loaded : code.convertFloat(loaded, held);
    }

    private static @Nullable Reg glsl(String name, Operands in) {
        Coder code = in.code();
        Library library = new Library(code);
        Type type = in.type();
        Reg x = in.get(0);
        Matcher packing = PACKING.matcher(name);
        if (packing.matches())
            return normalized(
                    in,
                    packing.group(1).equals("Pack"),
                    packing.group(2).equals("S"),
                    new IntType(Integer.parseInt(packing.group(3))));
        return switch (name) {
            case "Modf" -> throughPointer("modf", in, type);
            case "Frexp" -> throughPointer("frexp", in, type.withScalar(IntType.I32));
            case "FindILsb", "FindSMsb", "FindUMsb" ->
                code.firstBit(x, type, name.endsWith("Msb"), name.contains("SM"));
            case "PackDouble2x32", "UnpackDouble2x32" -> code.bitcast(x, type);
            case "PackHalf2x16" -> code.bitcast(library.toHalfBits(x, IntType.I16), type);
            case "UnpackHalf2x16" -> library.fromHalfBits(code.bitcast(x, type.withScalar(IntType.I16)), type);
            // Vulkan leaves a negative base undefined, and devices give NaN.
            case "Pow" -> code.select(code.fcmp(Condition.OLT, x, 0), code.real(type, Double.NaN), in.library("pow"));
            default -> library.find(RENAMED.getOrDefault(name, name.toLowerCase(Locale.ROOT)), type, in.all());
        };
    }

    private static Reg normalized(Operands in, boolean packs, boolean signed, IntType part) {
        Coder code = in.code();
        double most = (1 << (part.width() - (signed ? 1 : 0))) - 1;
        Reg x = in.get(0);
        if (packs)
            return code.bitcast(
                    code.toInteger(
                            code.function(a -> Math.rint(Math.max(signed ? -1 : 0, Math.min(1, a)) * most), x),
                            part,
                            signed,
                            true),
                    in.type());
        return code.function(
                a -> Math.max(-1, a / most),
                code.toFloat(code.bitcast(x, in.type().withScalar(part)), in.type(), signed));
    }
}
