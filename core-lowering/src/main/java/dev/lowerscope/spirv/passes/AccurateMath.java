package dev.lowerscope.spirv.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.List;
import java.util.Map;

/** Intel's {@code llvm.fpbuiltin.*}: a float operation with the error that it may have, in units of the last place. */
record AccurateMath(PassContext context, Environment environment) {
    static final String PREFIX = "llvm.fpbuiltin.";

    private static final Map<String, Opcode> OPERATIONS = Map.of(
            "fadd", Opcode.FADD, "fsub", Opcode.FSUB, "fmul", Opcode.FMUL, "fdiv", Opcode.FDIV, "frem", Opcode.FREM);

    void lower(Instruction call) {
        String name = call.intrinsic().substring(PREFIX.length());
        Opcode opcode = OPERATIONS.get(name);
        Entry function = environment.grammar().section(Grammar.OPENCL).find(name);
        boolean fits = call.scalarType().isFloat()
                && (opcode == null
                        ? function != null
                        : call.arguments().size() == 2
                                && call.arguments().stream()
                                        .allMatch(each -> each.type().equals(call.type())));
        if (!fits || environment.isShader())
            throw Rejection.unsupported(call.intrinsic() + " has no lowering to SPIR-V");
        Calls calls = new Calls(context.before(call, name + " with its error"), environment);
        Value result = opcode != null
                ? calls.builder().binary(opcode, call.operand(0), call.operand(1))
                : calls.call(requireNonNull(function), call.type(), call.arguments());
        String error = call.callSite().attributes().function().value("fpbuiltin-max-error");
        if (error != null) {
            if (!error.matches("\\d{1,9}(\\.\\d*)?f?"))
                throw new Rejection(
                        SpirvKind.DECORATION, "fpbuiltin-max-error must be a number, not \"" + error + "\"");
            Origin origin = calls.builder().declarationOrigin();
            List<Metadata> words = List.of(
                    Metadata.i32(environment
                            .grammar()
                            .get("Decoration", "FPMaxErrorDecorationINTEL")
                            .number()),
                    new Metadata.OfValue(Constant.real(FloatType.FLOAT, Float.parseFloat(error))));
            calls.decorate(result, MetadataNode.tuple(List.of(MetadataNode.tuple(words, origin)), origin));
        }
        call.replaceWith(result);
    }
}
