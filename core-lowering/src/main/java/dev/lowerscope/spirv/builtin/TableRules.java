package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.table.Fields;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Applies a rule of the table to a call. */
final class TableRules {
    private static final Pattern NOT_FOR_DOUBLES =
            Pattern.compile("(?i)radians|degrees|a?(sin|cos|tan)[h2]?|pow|(exp|log)2?");

    private TableRules() {}

    static Value apply(Grammar.Match match, BuiltinCall site) {
        Entry entry = match.entry();
        List<String> written = match.rule().arguments();
        if (entry.section().equals("BuiltIn")) return WorkItems.read(entry, site);
        if (entry.section().equals(Grammar.GLSL)
                && site.type().scalar() == FloatType.DOUBLE
                && NOT_FOR_DOUBLES.matcher(entry.name()).matches())
            throw Rejection.unsupported(entry.title() + " takes half or float, not double");
        if (entry.group().equals("Atomic") && written == null) return Atomics.lower(entry, site);
        List<Value> arguments = written == null
                ? site.arguments()
                : IntStream.range(0, written.size())
                        .mapToObj(i -> argument(entry, i, written.get(i), site))
                        .toList();
        Type type = match.rule().yieldsBool() ? site.type().withScalar(IntType.I1) : site.type();
        Value result = instruction(entry, type, spread(entry, site, arguments), site);
        return match.rule().yieldsBool() ? site.result(result) : result;
    }

    /** SPIR-V folds only vectors. */
    private static Value instruction(Entry entry, Type type, List<Value> arguments, BuiltinCall site) {
        boolean scalar = !arguments.isEmpty() && !arguments.get(0).type().isVector();
        if (entry.is(Spv.OpDot) && !site.argument(0).scalarType().isFloat())
            throw site.fault("takes floating-point values");
        if (scalar && (entry.is(Spv.OpAny) || entry.is(Spv.OpAll))) return arguments.get(0);
        if (scalar
                && entry.is(Spv.OpDot)
                && site.argument(1).type().equals(site.argument(0).type()))
            return site.builder().fmul(arguments.get(0), arguments.get(1));
        return InstructionCalls.call(entry, type, arguments, site);
    }

    /** OpenCL C lets a scalar stand for a vector, as in {@code fmax(v, 0.0f)}; SPIR-V does not. */
    private static List<Value> spread(Entry entry, BuiltinCall site, List<Value> arguments) {
        if (!(site.type() instanceof VectorType shape)
                || !(entry.section().equals(Grammar.OPENCL) || entry.is("Ldexp"))) return arguments;
        return arguments.stream()
                .map(value -> value.type().isInteger() || value.type().isFloat()
                        ? site.builder().splat(shape.withScalar(value.type()), value)
                        : value)
                .toList();
    }

    private static Value argument(Entry entry, int position, String word, BuiltinCall site) {
        Matcher reference = Rule.ARGUMENT.matcher(word);
        if (reference.matches()) return adapted(Integer.parseInt(reference.group(1)), reference.group(2), site);
        Matcher size = Rule.SIZE.matcher(word);
        if (size.matches()) return ConstantInt.of(site.environment().sizeType(), Long.parseLong(size.group(1)));
        if (!Character.isLetter(word.charAt(0))) return ConstantInt.i32(Fields.number(word));
        return site.calls().constant(entry.parameters().get(position).section(), word);
    }

    private static Value adapted(int index, String adaptation, BuiltinCall site) {
        Value value = site.argument(index);
        Type scalar = value.scalarType();
        if (adaptation.isEmpty() || scalar.equals(IntType.I1)) return value;
        if (adaptation.equals("...")) {
            List<Value> rest = site.arguments().subList(index, site.count());
            if (rest.stream().anyMatch(lane -> !lane.type().equals(scalar)))
                throw site.fault("takes scalars of one type from argument " + (index + 1) + " on");
            return rest.size() == 1 ? value : site.builder().gather(new VectorType(scalar, rest.size()), rest);
        }
        if (adaptation.equals("!=0")) return site.truth(value);
        if (!scalar.isInteger()) throw site.fault("takes an integer as argument " + (index + 1));
        return site.builder().compare(Condition.SLT, value, 0);
    }
}
