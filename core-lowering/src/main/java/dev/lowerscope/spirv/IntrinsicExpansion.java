package dev.lowerscope.spirv;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.friendly.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.Expansion;
import dev.lowerscope.transform.FloatExpansions;
import dev.lowerscope.transform.IntegerExpansions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pass {@code spirv-prepare-functions}: intrinsics that no instruction matches become ones that do. */
final class IntrinsicExpansion {
    private final PassContext context;
    private final Environment environment;
    private final Map<String, Expansion> rules = new HashMap<>(IntegerExpansions.all());

    private IntrinsicExpansion(PassContext context, Environment environment) {
        this.context = context;
        this.environment = environment;
        rules.putAll(FloatExpansions.all());
        rules.putAll(new BitExpansions(environment).all());
        rules.putAll(new MathExpansions(environment).all());
        if (environment.isShader()) rules.putAll(new ShaderExpansions(environment).all());
        rules.put(
                "llvm.is.constant",
                (b, call) ->
                        ConstantInt.i1(call.operand(0) instanceof Constant && !(call.operand(0) instanceof Global)));
        rules.put(
                "llvm.objectsize",
                (b, call) -> Constant.integer(call.type(), call.operand(1).asIndex() == 0 ? -1 : 0));
        rules.put(
                "llvm.ptrmask",
                (b, call) -> b.cast(
                        Opcode.INTTOPTR,
                        b.binary(
                                Opcode.AND,
                                b.cast(
                                        Opcode.PTRTOINT,
                                        call.operand(0),
                                        call.operand(1).type()),
                                call.operand(1)),
                        call.type()));
    }

    static void run(PassContext context, Environment environment) {
        IntrinsicExpansion pass = new IntrinsicExpansion(context, environment);
        context.forEach(
                context.module()
                        .calls(callee -> (pass.rules.containsKey(callee.intrinsic()) && !pass.isDirect(callee))
                                || callee.intrinsic().startsWith("llvm.mem")),
                pass::expand);
    }

    /** What an expansion builds may want expanding itself. */
    private void expand(Instruction call) {
        if (call.intrinsic().isEmpty() || !call.is(Opcode.CALL)) return;
        if (call.intrinsic().startsWith("llvm.mem") && !environment.isShader())
            new MemoryIntrinsics(context).expand(call);
        Expansion rule = call.isPlaced() ? rules.get(call.intrinsic()) : null;
        if (rule == null || isDirect((Function) call.callee())) return;
        Instruction previous = call.previous();
        Instruction following = call.next();
        Block block = call.block();
        context.replace(call, "expand " + call.intrinsic(), builder -> rule.build(builder, call));
        List<Instruction> made = new ArrayList<>();
        for (Instruction at = previous == null ? block.first() : previous.next();
                at != null && at != following;
                at = at.next()) made.add(at);
        made.forEach(this::expand);
    }

    private boolean isDirect(Function callee) {
        if (!BuiltinLowering.hasInstruction(callee, environment)) return false;
        List<Type> parameters = callee.signature().parameters();
        if (parameters.isEmpty()) return true;
        Type subject = parameters.get(0);
        boolean takesExponent =
                callee.intrinsic().equals("llvm.ldexp") || callee.intrinsic().equals("llvm.powi");
        if (takesExponent) return parameters.get(1).scalar().equals(IntType.I32);
        if (environment.isShader() && ShaderExpansions.isFor32BitsOnly(callee.intrinsic()))
            return subject.scalar().bits() == Integer.SIZE;
        return !Legality.isOdd(subject) && !subject.scalar().equals(IntType.I1);
    }
}
