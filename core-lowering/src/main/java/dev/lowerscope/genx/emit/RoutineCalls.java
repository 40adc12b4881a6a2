package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Composition;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Payload;
import dev.lowerscope.genx.platform.SpecialRegister;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.Map;

/** Emits the calls that are no row of the table, and what passes values into and out of a function. */
record RoutineCalls(GenxContext context, KernelEmitter kernel, Registers registers, Code code) {
    /** The intrinsics that choose a surface or a sampler without the binding table. */
    private static final Map<String, Variable> BINDLESS = Map.of(
            "llvm.genx.write.predef.surface",
            Variable.BINDLESS,
            "llvm.vc.internal.write.predef.sampler",
            Variable.BINDLESS_SAMPLER);

    void enter(Function function) {
        if (kernel.isCalledOnStack(function))
            CallingConvention.arguments(context).take(function.arguments(), registers, code);
        for (Argument argument : function.arguments()) {
            Leaves given = kernel.routine(function).parameters().get(argument);
            boolean packed = kernel.startsAt(function)
                    && Payload.typeOf(argument, context.pass().layout()) != null;
            if (given != null && !packed) registers.place(argument, given);
        }
    }

    void giveResult(Function function, Value value) {
        Leaves result = kernel.routine(function).result();
        if (result != null) registers.assign(result, value);
        else CallingConvention.results(context).put(List.of(value), registers, code);
    }

    void emit(Instruction call) {
        Variable implicit = kernel.implicitInput(call);
        if (implicit != null) registers.receive(call, implicit);
        else if (call.calls(Payload.INTRINSIC)) unpack(call);
        else if (call.calls(SpecialRegister.READ) || call.calls(SpecialRegister.WRITE))
            move(call, SpecialRegister.of(call));
        else if (BINDLESS.containsKey(call.intrinsic())
                && call.arguments().size() == 2
                && call.operand(1).type().equals(IntType.I32))
            code.add(
                    VisaOpcode.MOVS,
                    ExecutionSize.noMask(1),
                    new Operand.Destination(BINDLESS.get(call.intrinsic())),
                    registers.plain(call.operand(1), DataType.UD));
        else if (call.callee() instanceof InlineAsm)
            new AssemblyEmitter(registers, kernel.variables(), code).emit(call);
        else if (Composition.handsOn(call)) handOn(call);
        else if (kernel.symbols().isStackCall(call)) callOnStack(call);
        else callSubroutine(call);
    }

    private void unpack(Instruction call) {
        Function function = call.function();
        Leaves given = kernel.routine(function).parameters().get(call.operand(0));
        if (given == null
                || !kernel.startsAt(function)
                || !call.type()
                        .equals(Payload.typeOf(
                                (Argument) call.operand(0), context.pass().layout())))
            throw Rejection.unsupported("only the host can pass this argument of " + function.label());
        registers.place(call, given);
    }

    private void move(Instruction call, SpecialRegister register) {
        Variable own = code.predefined(register.toString(), Elements.bytes(call.type()));
        DataType type = DataType.of(call.type(), true);
        if (call.calls(SpecialRegister.WRITE))
            code.add(
                    VisaOpcode.MOV,
                    ExecutionSize.noMask(1),
                    code.destination(own, type, 0),
                    registers.plain(call.operand(1), type));
        if (call.isUsed())
            code.add(
                    VisaOpcode.MOV,
                    ExecutionSize.noMask(1),
                    code.destination(registers.home(call), type, 0),
                    code.scalar(own, type));
    }

    private void handOn(Instruction call) {
        registers.assignAtOnce(registers.changing(kernel.destinations(call)));
        Function callee = requireNonNull(call.calledFunction());
        if (!Composition.isCallable(callee)) return;
        if (!Code.symbol(callee).equals(callee.label()))
            throw Rejection.unsupported("vISA cannot spell the name of " + callee.label());
        code.add(VisaOpcode.FCCALL, ExecutionSize.noMask(1), new Operand.Label(callee.label()));
    }

    private void callSubroutine(Instruction call) {
        KernelEmitter.Routine routine = kernel.subroutine(call);
        List<Argument> parameters = requireNonNull(call.calledFunction()).arguments();
        for (int i = 0; i < parameters.size(); i++) {
            Leaves parameter = routine.parameters().get(parameters.get(i));
            if (parameter != null) registers.assign(parameter, call.operand(i));
        }
        code.add(VisaOpcode.CALL, ExecutionSize.noMask(1), routine.label());
        if (routine.result() != null && call.isUsed()) registers.copy(registers.leaves(call), routine.result());
    }

    /** {@code ifcall} takes the low half of an address. */
    private void callOnStack(Instruction call) {
        Function callee = call.calledFunction();

        FunctionType type = call.callSite().type();
        if (type.variadic() || (callee != null && !callee.signature().equals(type)))
            throw Rejection.unsupported("cannot call a function as " + type);
        CallingConvention arguments = CallingConvention.arguments(context);
        CallingConvention results = CallingConvention.results(context);
        boolean direct = callee != null && !Symbols.isLinked(callee);
        List<Operand> operands = List.of(
                direct ? code.callee(requireNonNull(callee)) : code.scalar(registers.home(call.callee()), DataType.UD),
                count(arguments.registers(type.parameters())),
                count(results.registers(List.of(type.result()))));
        arguments.put(call.arguments(), registers, code);
        code.add(
                null,
                direct ? VisaOpcode.FCALL : VisaOpcode.IFCALL,
                List.of(),
                ExecutionSize.of(Code.CALL_LANES),
                operands,
                "");
        if (call.isUsed()) results.take(List.of(call), registers, code);
    }

    private static Operand count(int registers) {
        return new Operand.Encoded(registers, Integer.toString(registers));
    }
}
