package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Deduces what each pointer points to. Pointers that flow into each other share an answer, unless each has its own. The
 * answers only save casts; they matter for validity only where a pointer stands for an image or the like.
 */
final class PointeeDeduction {
    private static final int DEEPEST = 8;

    private static final class Cell {
        @Nullable
        Cell parent;

        @Nullable
        Type pointee;

        @Nullable
        TargetType handle;

        /** That of the pointer that this one points to. */
        @Nullable
        Cell inner;

        Cell root() {
            Cell root = this;
            while (root.parent != null) root = root.parent;
            if (root != this) parent = root;
            return root;
        }

        boolean isOpen() {
            return pointee == null && handle == null;
        }

        Cell inner() {
            if (inner == null) inner = new Cell();
            return inner.root();
        }
    }

    private final Map<Value, Cell> cells = new HashMap<>();
    private final Map<Function, Cell> results = new HashMap<>();

    PointeeDeduction(IrModule module) {
        List<Instruction> instructions = module.instructions().stream()
                .filter(PointeeDeduction::handlesPointers)
                .toList();
        module.variables().forEach(variable -> suggest(variable, variable.valueType()));
        module.functions().forEach(this::declaredParameters);
        instructions.forEach(this::certain);
        // A step over a struct says more than a load of its first member.
        instructions.stream()
                .filter(step ->
                        step.is(Opcode.GETELEMENTPTR) && !step.sourceType().equals(IntType.I8))
                .forEach(step -> suggest(step.operand(0), step.sourceType()));
        instructions.forEach(this::likely);
        instructions.forEach(this::flows);
        for (Function function : module.definitions()) {
            function.arguments().forEach(argument -> suggest(argument, KernelArguments.pointee(argument)));
        }
    }

    /** A callee is a pointer too, but says nothing. */
    private static boolean handlesPointers(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount() - (instruction.isCall() ? 1 : 0); i++) {
            if (instruction.operand(i).type().isPointer()) return true;
        }
        return instruction.type().isPointer();
    }

    /** The value's type; for a pointer, one that names its pointee, or the type of the handle that it stands for. */
    Type typeOf(Value value) {
        return value.type() instanceof PointerType pointer ? resolve(pointer, cell(value), 0) : value.type();
    }

    Type resultOf(Function function) {
        return function.signature().result() instanceof PointerType pointer
                ? resolve(pointer, result(function), 0)
                : function.signature().result();
    }

    private Type resolve(PointerType pointer, Cell cell, int depth) {
        if (cell.handle != null) return cell.handle;
        if (cell.pointee == null || depth == DEEPEST) return pointer;
        boolean known = cell.pointee instanceof PointerType typed && typed.pointee() != null;
        Type pointee = !known && cell.pointee instanceof PointerType next && cell.inner() != cell
                ? resolve(next, cell.inner(), depth + 1)
                : cell.pointee;
        return new PointerType(pointer.addressSpace(), pointee);
    }

    private Cell cell(Value pointer) {
        return cells.computeIfAbsent(pointer, unused -> fresh(pointer.type())).root();
    }

    private Cell result(Function function) {
        return results.computeIfAbsent(
                        function, unused -> fresh(function.signature().result()))
                .root();
    }

    private static Cell fresh(Type type) {
        Cell cell = new Cell();
        if (type instanceof PointerType pointer) cell.pointee = pointer.pointee();
        return cell;
    }

    private void suggest(Value pointer, @Nullable Type pointee) {
        if (pointer.type().isPointer() && cell(pointer).isOpen()) cell(pointer).pointee = pointee;
    }

    private void standsFor(Value pointer, @Nullable Type handle) {
        if (pointer.type().isPointer() && handle instanceof TargetType target && cell(pointer).handle == null)
            cell(pointer).handle = target;
    }

    private void declaredParameters(Function function) {
        for (int i = 0; i < function.arguments().size(); i++) {
            Argument argument = function.arguments().get(i);
            for (String attribute : List.of("byval", "sret", "byref"))
                suggest(argument, function.attributes().parameter(i).type(attribute));
            standsFor(argument, KernelArguments.handle(argument));
        }
    }

    private void certain(Instruction instruction) {
        if (instruction.is(Opcode.ALLOCA))
            suggest(instruction, instruction.allocation().allocated());
        if (instruction.detail() instanceof Detail.Address address)
            suggest(instruction, address.target(instruction.indices()));
        if (instruction.calls(Calls.POINTER_CAST)) {
            standsFor(instruction, instruction.operand(0).type());
            standsFor(instruction.operand(0), instruction.type());
            suggest(instruction, Calls.pointeeOf(instruction));
        }
    }

    private void likely(Instruction instruction) {
        if (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE))
            suggest(instruction.pointer(), instruction.accessedType());
        if (instruction.calls(Calls.POINTER_CAST)) suggest(instruction.operand(0), Calls.pointeeOf(instruction));
    }

    private void flows(Instruction instruction) {
        Function callee = instruction.calledFunction();
        switch (instruction.opcode()) {
            case PHI, SELECT, BITCAST, ADDRSPACECAST ->
                instruction.operands().forEach(operand -> join(operand, () -> cell(instruction)));
            case RET -> instruction.operands().forEach(operand -> join(operand, () -> result(instruction.function())));
            case LOAD -> join(instruction, () -> cell(instruction.pointer()).inner());
            case STORE ->
                join(instruction.operand(0), () -> cell(instruction.pointer()).inner());
            default -> {
                if (callee == null
                        || !callee.intrinsic().isEmpty()
                        || callee.label().startsWith(Spellings.PREFIX)) return;
                join(instruction, () -> result(callee));
                int count = Math.min(
                        callee.arguments().size(), instruction.arguments().size());
                for (int i = 0; i < count; i++) {
                    Argument parameter = callee.arguments().get(i);
                    join(instruction.operand(i), () -> cell(parameter));
                }
            }
        }
    }

    private void join(Value pointer, Supplier<Cell> other) {
        if (pointer.type().isPointer() && !(pointer instanceof Blank)) join(cell(pointer), other.get(), 0);
    }

    private void join(Cell a, Cell b, int depth) {
        if (a == b || depth == DEEPEST) return;
        if (a.isOpen()) a.parent = b;
        else if (b.isOpen()) b.parent = a;
        else if (a.pointee instanceof PointerType && b.pointee instanceof PointerType)
            join(a.inner(), b.inner(), depth + 1);
    }
}
