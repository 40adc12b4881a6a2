package dev.lowerscope.genx.run;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The call of an intrinsic that is one instruction. Its row names the instruction, and which argument each field is. */
record RowCall(Call call, GenxOp op) {
    /** Null if the instruction cannot be run. */
    @Nullable
    Reg compile() {
        if (op.field(Category.PREDEF_SURFACE) != null || op.flagsResult() == 1) return null;
        if (op.flagsResult() == 0) return arithmetic("add3");
        String template = op.syntaxes().isEmpty()
                ? op.opcode().substring("ISA_".length()).toLowerCase(Locale.ROOT)
                : op.syntaxes().get(0).template();
        String name = op.name().endsWith("block.ld.unaligned") ? "svm_block_ld" : template.split("[ .{]", 2)[0];
        if (op.isArithmetic() || name.matches("addc|subb"))
            return template.contains("bfloat") ? null : arithmetic(name);
        if (op.field("modifier_sendc") != null)
            return (number("modifier_sendc") & 2) == 0 ? null : Reg.noneAfter(call.code()::trap);
        if (name.startsWith("lsc_"))
            return name.contains("block2d") || op.name().matches(".*(bindless|bss|surf|tgm).*")
                    ? null
                    : cached(name, template.contains(".slm"));
        return name.endsWith("_atomic") ? atomic(name, template.split("[ .{]", 3)[1]) : message(name);
    }

    private @Nullable Reg find(String name) {
        Field field = op.field(name);
        return field == null || field.argument() < 0 || field.argument() >= call.count()
                ? null
                : call.argument(field.argument());
    }

    private Reg get(String name) {
        Reg value = find(name);
        if (value == null) throw Rejection.unsupported("cannot run " + op.name());
        return value;
    }

    private int number(String name) {
        return call.code().literal(get(name));
    }

    private Reg enabled() {
        return requireNonNullElse(find("pred"), call.code().constant(IntType.I1, 1));
    }

    /** What the lanes of the result keep that are not enabled. */
    private Reg old() {
        Reg last = call.argument(call.count() - 1);
        boolean keeps = op.name().matches(".*(merge|internal).*") && last.type().equals(call.type());
        return requireNonNullElse(find("twoaddr"), keeps ? last : call.code().undefined(call.type()));
    }

    private Reg arithmetic(String name) {
        List<Alu.Source> sources = new ArrayList<>();
        for (Field field; (field = op.field("src" + sources.size())) != null; )
            sources.add(new Alu.Source(get(field.name()), isSigned(field)));
        Field result = op.field("dst");
        if (result == null) {
            Alu alu = new Alu(call.code(), call.argument(0).scalar(), false, false);
            Reg carry = name.equals("add3") ? alu.overflow(sources) : alu.carry(name, sources);
            return call.code().pair(call.type(), carry, alu.apply(name, 0, sources));
        }
        Alu alu =
                new Alu(call.code(), call.type().scalar(), isSigned(result), result.has(Modifier.SATURATION_SATURATE));
        return alu.apply(name, name.equals("bfn") ? number("truth_table") : 0, sources);
    }

    private boolean isSigned(Field field) {
        return op.field(field.signFrom()) == null ? !field.isUnsigned() : number(field.signFrom()) != 0;
    }

    private Reg inSurface(Reg offsets) {
        return Message.at(call.code(), Message.surface(call.code(), get("surface")), offsets);
    }

    private @Nullable Reg message(String name) {
        Coder code = call.code();
        return switch (name) {
            case "oword_ld", "oword_st" -> block(inSurface(code.binary(Opcode.MUL, get("offset"), Message.OWORD)));
            case "oword_ld_unaligned" -> block(inSurface(get("offset")));
            case "svm_block_ld", "svm_block_st" ->
                block(Message.aligned(code, call.argument(0), op.name().endsWith("unaligned") ? 1 : Message.OWORD));
            case "svm_gather", "svm_scatter" ->
                move(Message.svm(
                        code,
                        get("address"),
                        enabled(),
                        call.argument(3).width() / Byte.SIZE,
                        1 << number("log2_num_blocks")));
            case "svm_gather4scaled", "svm_scatter4scaled" ->
                move(Message.channels(
                        code, Message.at(code, get("address"), get("offset")), enabled(), number("channel_mask")));
            case "gather_scaled", "scatter_scaled" ->
                move(Message.single(
                        code,
                        inSurface(code.add(get("element_offset"), get("global_offset"))),
                        enabled(),
                        1 << number("log2_num_blocks")));
            case "gather4_scaled", "scatter4_scaled" ->
                move(Message.channels(
                        code,
                        inSurface(code.add(get("element_offset"), get("global_offset"))),
                        enabled(),
                        number("channel_mask")));
            default -> null;
        };
    }

    private Reg block(Reg address) {
        return call.type().isVoid()
                ? call.code().store(Layout.packed(get("src").type()), address, get("src"))
                : call.code().load(Layout.packed(call.type()), address);
    }

    private Reg move(Message message) {
        return call.type().isVoid()
                ? message.store(get(op.field("src") != null ? "src" : op.field("data") != null ? "data" : "src1"))
                : message.load(old());
    }

    private Reg atomic(String name, String operation) {
        boolean shared = name.startsWith("svm");
        Message message = Message.single(
                call.code(),
                shared ? get("address") : inSurface(get("offset")),
                enabled(),
                (int) call.type().scalarBits() / Byte.SIZE);
        return message.atomic(operation, find(shared ? "src0" : "src"), find("src1"), old());
    }

    private Reg cached(String name, boolean local) {
        Coder code = call.code();
        if (op.name().contains("prefetch")) return Reg.VOID;
        Reg base = local
                ? Message.localMemory(code)
                : op.name().endsWith(".bti") ? Message.surface(code, get("surface")) : code.constant(IntType.I64, 0);
        Reg addresses = Message.cachedAddresses(code, base, get("address"), number("scale"), number("offset"));
        boolean quad = name.endsWith("quad");
        boolean atomic = name.contains("atomic");
        int shape = atomic ? 1 : number(quad && find("channel_mask") != null ? "channel_mask" : "vector_size");
        Message message = Message.cached(code, addresses, enabled(), number("data_size"), shape, quad);
        if (!atomic) return move(message);
        List<String> operations = Words.split(
                "iinc idec load store iadd isub smin smax umin umax icas fadd fsub fmin fmax fcas and or xor", " ");
        if (number("sub_opc") - 8 >= operations.size()) throw Rejection.unsupported("cannot run an atomic on bfloats");
        return message.atomic(operations.get(number("sub_opc") - 8), find("src1"), find("src2"), old());
    }
}
