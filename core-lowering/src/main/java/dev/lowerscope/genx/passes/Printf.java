package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Payload;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@code genx-prepare} that turns {@code printf} into a record in the runtime's buffer, whose first dword is where
 * the next record starts. A record is the address of the format, and then a code and a value for each argument.
 */
public record Printf(PassContext pass) {
    private static final String RULE = "append to the runtime's buffer";
    private static final String INDEX = "llvm.vc.internal.print.format.index";
    private static final int CONSTANT_SPACE = 2;

    /** What Intel's runtime allots. */
    public static final int BUFFER_BYTES = 4 << 20;

    private static final Pattern NAME = Pattern.compile("printf|_Z6printf.*|_Z18__spirv_ocl_printf.*");
    private static final Pattern CONVERSION = Pattern.compile("%[^%a-zA-Z]*(?:v\\d+)?[hl]*([%a-zA-Z])");

    // The runtime's codes
    private static final int INT = 3;
    private static final int FLOAT = 4;
    private static final int STRING = 5;
    private static final int LONG = 6;
    private static final int POINTER = 7;
    private static final int DOUBLE = 8;

    public static boolean isPrintf(Function callee) {
        return callee.isDeclaration() && NAME.matcher(callee.label()).matches();
    }

    void run() {
        pass.droppingSpentIntrinsics(() -> {
            for (Instruction call : pass.callsOf("llvm.vc.internal.print.buffer"))
                pass.replace(call, RULE, b -> b.intrinsic(Payload.PRINT_BUFFER, call.type(), List.of()));
            numberFormats();
            pass.forEach(pass.module().calls(Printf::isPrintf), this::lower);
        });
        pass.module().functions().stream()
                .filter(callee -> isPrintf(callee) && !callee.isUsed())
                .forEach(pass.module()::remove);
    }

    /** The strings that {@code print.format.index} numbers, in the order of their numbers. */
    public static List<String> formats(IrModule module, DataLayout layout) {
        return module.calls(callee -> callee.intrinsic().equals(INDEX)).stream()
                .map(call -> text(call.operand(0), layout))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Null unless the pointer is known to lead into a constant string. */
    public static @Nullable String text(Value pointer, DataLayout layout) {
        if (!pointer.type().isPointer()) return null;
        Pointer place = Pointer.of(pointer, layout).inOwnSpace(layout);
        if (!(place.base() instanceof GlobalVariable variable)
                || !variable.isConstant()
                || !place.offset().isConstant()) return null;
        if (variable.initializer() instanceof Constant empty && empty.isZero()) return "";
        if (!(variable.initializer() instanceof ConstantString string)) return null;
        long start = place.offset().constant();
        int end = start < 0 ? -1 : string.bytes().indexOf(0, (int) Math.min(start, Integer.MAX_VALUE));
        return end < 0 ? null : string.bytes().substring((int) start, end);
    }

    private String format(Instruction call) {
        String text = call.arguments().isEmpty() ? null : text(call.operand(0), pass.layout());
        if (text == null || !call.type().equals(IntType.I32))
            throw Rejection.unsupported("this call must take a constant string first, and give an i32");
        return text;
    }

    private void numberFormats() {
        List<String> formats = formats(pass.module(), pass.layout());
        Map<String, GlobalVariable> listed = new HashMap<>();
        pass.forEach(pass.callsOf(INDEX), call -> {
            int number = formats.indexOf(format(call));
            listed.computeIfAbsent(formats.get(number), text -> constant("__print_format_" + number, text, call))
                    .setLinkage(Linkage.EXTERNAL);
            call.replaceWith(ConstantInt.i32(number));
        });
    }

    private GlobalVariable constant(String name, String text, Instruction call) {
        return pass.module()
                .addVariable(
                        name, new ConstantString(text + '\0'), CONSTANT_SPACE, true, pass.origin(call.span(), RULE));
    }

    private void lower(Instruction call) {
        List<MatchResult> parts = CONVERSION.matcher(format(call)).results().toList();
        if (parts.stream().anyMatch(found -> found.group().contains("*")))
            throw Rejection.unsupported("the runtime's printf takes no width or precision as an argument");
        List<String> conversions = parts.stream()
                .map(found -> found.group(1))
                .filter(letter -> !letter.equals("%"))
                .toList();
        if (conversions.size() >= call.arguments().size())
            throw new Rejection(
                    GenxKind.OPERAND,
                    "the format has " + Words.count(conversions.size(), "conversion") + ", but fewer values follow");
        List<Integer> codes = IntStream.range(0, conversions.size())
                .mapToObj(i -> code(call.operand(i + 1), conversions.get(i).equals("s")))
                .toList();
        IrBuilder b = pass.before(call, RULE);
        List<Value> dwords = new ArrayList<>(dwords(b, string(call, call.operand(0))));
        for (int i = 0; i < codes.size(); i++) {
            dwords.add(ConstantInt.i32(codes.get(i)));
            dwords.addAll(dwords(b, codes.get(i) == STRING ? string(call, call.operand(i + 1)) : call.operand(i + 1)));
        }
        Value record = b.gather(new VectorType(IntType.I32, dwords.size()), dwords);
        int bytes = dwords.size() * Integer.BYTES;
        Value buffer = b.intrinsic(Payload.PRINT_BUFFER, IntType.I64, List.of());
        Value start = b.atomic("add", pointer(b, buffer, IntType.I32), ConstantInt.i32(bytes));
        Value fits = b.compare(Condition.ULE, start, BUFFER_BYTES - bytes);
        Value place = pointer(b, b.add(buffer, b.resize(start, IntType.I64, false)), record.type());
        Instruction store = b.store(record, place, Integer.BYTES);
        call.replaceWith(b.select(fits, ConstantInt.i32(0), ConstantInt.i32(-1)));
        Branching.guard(pass, store, RULE, fits);
    }

    private Value pointer(IrBuilder b, Value address, Type pointee) {
        return b.cast(Opcode.INTTOPTR, address, pass.module().pointerTo(pointee, AddressSpaces.GLOBAL));
    }

    private static List<Value> dwords(IrBuilder b, Value value) {
        Value bits = value.type().isPointer() ? b.cast(Opcode.PTRTOINT, value, IntType.I64) : value;
        return b.lanes(b.bitcast(bits, bits.scalarBits() == Long.SIZE ? new VectorType(IntType.I32, 2) : IntType.I32));
    }

    /** The host reads a string after the kernel has ended, so it must lie in global memory. */
    private Value string(Instruction call, Value pointer) {
        return isGlobal(pointer) ? pointer : constant("string", requireNonNull(text(pointer, pass.layout())), call);
    }

    private static boolean isGlobal(Value pointer) {
        return pointer.type().isPointer()
                && (pointer.type().addressSpace() == AddressSpaces.GLOBAL
                        || pointer.type().addressSpace() == CONSTANT_SPACE);
    }

    private int code(Value value, boolean isString) {
        Type type = value.type();
        if (isString && !isGlobal(value) && text(value, pass.layout()) == null)
            throw Rejection.unsupported("printf can print only a string that is constant, or in global memory");
        if (type.isPointer()) return isString ? STRING : POINTER;
        if (type == FloatType.FLOAT) return FLOAT;
        if (type == FloatType.DOUBLE) return DOUBLE;
        if (type.equals(IntType.I64)) return LONG;
        if (type.equals(IntType.I32)) return INT;
        throw Rejection.unsupported(
                "printf cannot print " + type, "pass an i32, an i64, a float, a double or a pointer");
    }
}
