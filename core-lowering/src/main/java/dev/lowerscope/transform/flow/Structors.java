package dev.lowerscope.transform.flow;

import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The functions that run before and after all others: a module's constructors and destructors. */
public enum Structors {
    CONSTRUCTORS("llvm.global_ctors"),
    DESTRUCTORS("llvm.global_dtors");

    private final String list;

    Structors(String list) {
        this.list = list;
    }

    /** The functions, whose list is removed from the module. */
    public List<Function> take(IrModule module) {
        List<Function> functions = of(module);
        if (module.global(list) instanceof GlobalVariable variable) module.remove(variable);
        return functions;
    }

    /** The functions in the order in which they run. */
    public List<Function> of(IrModule module) {
        if (!(module.global(list) instanceof GlobalVariable variable)) return List.of();
        List<Function> functions = new ArrayList<>();
        if (variable.initializer() instanceof Aggregate rows) {
            rows.operands().stream()
                    .filter(row -> row instanceof Aggregate fields && fields.operandCount() > 1)
                    .map(Aggregate.class::cast)
                    .filter(row -> !(row.operand(1) instanceof Blank))
                    .sorted(Comparator.comparingLong(
                            row -> row.operand(0) instanceof ConstantInt priority ? priority.unsigned() : 0))
                    .forEach(row -> functions.add(function(row.operand(1), variable)));
        }
        if (this == DESTRUCTORS) Collections.reverse(functions);
        return functions;
    }

    private Function function(Value pointer, GlobalVariable variable) {
        if (pointer instanceof ConstantExpr cast && cast.opcode().isCast()) return function(cast.operand(0), variable);
        if (pointer instanceof Function function && function.arguments().isEmpty()) return function;
        throw new Rejection(Kind.TYPE, variable.span(), "@" + list + " must list functions without parameters");
    }

    /** Calls the functions at the start of {@code caller} or, if they are destructors, wherever it returns. */
    public void callIn(PassContext context, Function caller, List<Function> functions) {
        List<Instruction> places =
                this == CONSTRUCTORS ? List.of(caller.entry().afterPhis()) : caller.instructions(Opcode.RET);
        for (Instruction place : places) {
            IrBuilder builder = context.before(place, "run @" + list);
            for (Function function : functions) {
                Instruction call = builder.call(function, List.of(), Set.of(), AttributeList.EMPTY);
                call.setDetail(new Detail.CallSite(
                        function.signature(), function.convention(), AttributeList.EMPTY, 0, List.of()));
            }
        }
    }

    /** In a shader each thread has variables of its own, so each runs the functions, unless clang has made it call them. */
    public static void callInEachThread(PassContext context, List<Function> entries) {
        for (Structors kind : values()) {
            List<Function> functions = kind.take(context.module());
            for (Function entry : entries) {
                List<Function> missing = new ArrayList<>(functions);
                missing.removeIf(function -> function.users().stream().anyMatch(user -> user.function() == entry));
                kind.callIn(context, entry, missing);
            }
        }
    }
}
