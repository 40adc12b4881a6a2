package dev.lowerscope.genx.run;

import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles an instruction of vISA that goes to memory. {@code enabled} has a lane for each of its own. */
record VisaMessages(Coder code, RegisterFile registers, VisaInstruction instruction, Reg enabled) {
    /** Gives what it loads or stores; null if it is no message that can be run. */
    @Nullable
    Reg compile() {
        String name = instruction.opcode().mnemonic();
        if (name.matches("lsc_(load|store)(_quad)?|lsc_atomic_.*")) return cached(name);
        return switch (name) {
            case "oword_ld", "oword_st" -> block(inSurface(1, code.binary(Opcode.MUL, scalar(2), Message.OWORD)));
            case "oword_ld_unaligned" -> block(inSurface(1, scalar(2)));
            case "svm_block_ld", "svm_block_st" -> block(Message.aligned(code, scalar(1), Message.OWORD));
            case "svm_gather", "svm_scatter" ->
                move(Message.svm(code, lanes(0), enabled, suffix(0) / Byte.SIZE, 1 << suffix(1)), operand(1));
            case "svm_gather4scaled", "svm_scatter4scaled" ->
                move(Message.channels(code, Message.at(code, scalar(0), lanes(1)), enabled, suffix(0)), operand(2));
            case "gather_scaled", "scatter_scaled" ->
                move(
                        Message.single(code, inSurface(0, code.add(lanes(2), scalar(1))), enabled, 1 << suffix(0)),
                        operand(3));
            case "gather4_scaled", "scatter4_scaled" ->
                move(
                        Message.channels(code, inSurface(0, code.add(lanes(2), scalar(1))), enabled, suffix(0)),
                        operand(3));
            case "dword_atomic" ->
                atomic(
                        Message.single(code, inSurface(0, lanes(1)), enabled, 4),
                        instruction.suffixes().get(0).name(),
                        operand(4),
                        2);
            case "svm_atomic" ->
                atomic(
                        Message.single(
                                code, lanes(0), enabled, instruction.suffixes().size() > 1 ? suffix(1) / Byte.SIZE : 4),
                        instruction.suffixes().get(0).name(),
                        operand(1),
                        2);
            default -> null;
        };
    }

    private Operand operand(int index) {
        return instruction.operands().get(index);
    }

    private int suffix(int index) {
        return (int) instruction.suffixes().get(index).number();
    }

    private static int number(Operand encoded) {
        return (int) ((Operand.Encoded) encoded).number();
    }

    private Reg scalar(int index) {
        return registers.scalar(operand(index));
    }

    private Reg lanes(int index) {
        return registers.read(operand(index), Operand.ExecutionSize.of(enabled.size()));
    }

    private Reg inSurface(int index, Reg offsets) {
        Operand surface = operand(index);
        Reg base = surface.equals(Operand.Variable.LOCAL_MEMORY)
                ? Message.localMemory(code)
                : surface.equals(Operand.Variable.SCRATCH)
                        ? code.constant(IntType.I64, 0)
                        : Message.surface(code, scalar(index));
        return Message.at(code, base, offsets);
    }

    private Reg block(Reg address) {
        Operand data = operand(instruction.operands().size() - 1);
        Type scalar = RegisterFile.typeOf(RegisterFile.dataType(data));
        int owords = number(((Operand.Group) operand(0)).parts().get(0));
        Layout layout = Layout.packed(
                new VectorType(scalar, (int) ((long) owords * Message.OWORD * Byte.SIZE / scalar.bits())));
        Reg held = registers.start(data);
        return data instanceof Operand.Destination
                ? code.store(layout, held, code.load(layout, address))
                : code.store(layout, address, code.load(layout, held));
    }

    private static boolean isNull(Operand data) {
        Operand place = data instanceof Operand.Destination destination ? destination.place() : data;
        return (place instanceof Operand.Raw raw ? raw.variable() : place).equals(Operand.Variable.NULL);
    }

    /** What the registers hold where a message has its data. */
    private Reg data(Message message, Operand data) {
        Type own = RegisterFile.typeOf(RegisterFile.dataType(data));
        Type type = new VectorType(
                own.bits() == (long) Byte.SIZE * message.heldBytes()
                        ? own
                        : new IntType(Byte.SIZE * message.heldBytes()),
                message.count());
        return isNull(data) ? code.undefined(type) : code.load(Layout.packed(type), registers.start(data));
    }

    private Reg receive(Operand destination, Reg value) {
        return isNull(destination)
                ? value
                : code.store(Layout.packed(value.type()), registers.start(destination), value);
    }

    private Reg move(Message message, Operand data) {
        if (isNull(data)) return Reg.VOID;
        return data instanceof Operand.Destination
                ? receive(data, message.load(data(message, data)))
                : message.store(data(message, data));
    }

    private Reg atomic(Message message, String operation, Operand destination, int sources) {
        return receive(
                destination,
                message.atomic(
                        operation,
                        data(message, operand(sources)),
                        data(message, operand(sources + 1)),
                        data(message, destination)));
    }

    private @Nullable Reg cached(String name) {
        boolean stores = name.startsWith("lsc_store");
        if (!(operand(stores ? 0 : 1) instanceof Operand.MessageAddress at) || at.bindless()) return null;
        List<Operand> data = ((Operand.Group) operand(stores ? 1 : 0)).parts();
        boolean local = instruction.suffixes().get(0).name().equals("slm");
        Reg base = local
                ? Message.localMemory(code)
                : at.surface() == null
                        ? code.constant(IntType.I64, 0)
                        : Message.surface(code, registers.scalar(at.surface()));
        Reg offsets = registers.read(at.address(), Operand.ExecutionSize.of(enabled.size()));
        Reg addresses = Message.cachedAddresses(
                code, base, offsets, at.scale().number() & 0xFFFF, at.offset().number());
        Message message = Message.cached(
                code,
                addresses,
                enabled,
                number(data.get(1)),
                data.size() > 2 ? number(data.get(2)) : 1,
                name.endsWith("quad"));
        return name.contains("atomic")
                ? atomic(message, name.substring("lsc_atomic_".length()), data.get(0), 2)
                : move(message, data.get(0));
    }
}
