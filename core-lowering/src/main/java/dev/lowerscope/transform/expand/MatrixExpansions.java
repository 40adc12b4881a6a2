package dev.lowerscope.transform.expand;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** LLVM's matrices, which are vectors that hold one column after another. No target has an instruction for them in that form. */
final class MatrixExpansions {
    private MatrixExpansions() {}

    static @Nullable Expansion ruleFor(Instruction call) {
        return switch (call.intrinsic()) {
            // transpose(m)[r, c] → m[c, r]
            case "llvm.matrix.transpose" -> MatrixExpansions::transpose;
            // multiply(a, b)[r, c] → a[r, 0] * b[0, c] + a[r, 1] * b[1, c] + ...
            case "llvm.matrix.multiply" -> MatrixExpansions::multiply;
            default -> null;
        };
    }

    private static void requireShape(Type type, int rows, int columns) {
        if (rows < 1 || columns < 1 || !type.isVector() || (long) rows * columns != type.lanes())
            throw new Rejection(
                    Kind.INTRINSIC,
                    type + " is no matrix of " + Words.count(rows, "row") + " and " + Words.count(columns, "column"));
    }

    private static Value transpose(IrBuilder b, Instruction call) {
        Value matrix = call.operand(0);
        int rows = call.operand(1).asIndex();
        int columns = call.operand(2).asIndex();
        requireShape(matrix.type(), rows, columns);
        List<Value> order = IntStream.range(0, rows * columns)
                .<Value>mapToObj(lane -> ConstantInt.i32((long) (lane % columns) * rows + lane / columns))
                .toList();
        Value mask = b.gather(matrix.type().withScalar(IntType.I32), order);
        return b.make(
                Opcode.SHUFFLEVECTOR,
                Set.of(),
                Detail.NONE,
                matrix.type(),
                List.of(matrix, Constant.poison(matrix.type()), mask));
    }

    private static Value multiply(IrBuilder b, Instruction call) {
        int rows = call.operand(2).asIndex();
        int inner = call.operand(3).asIndex();
        int columns = call.operand(4).asIndex();
        requireShape(call.operand(0).type(), rows, inner);
        requireShape(call.operand(1).type(), inner, columns);
        requireShape(call.type(), rows, columns);
        if (call.arguments().subList(0, 2).stream()
                .anyMatch(factor -> !factor.scalarType().equals(call.scalarType())))
            throw new Rejection(Kind.INTRINSIC, "the factors of a matrix product must have the elements of its result");
        List<Value> left = elements(b, call.operand(0));
        List<Value> right = elements(b, call.operand(1));
        List<Value> products = new ArrayList<>();
        for (int column = 0; column < columns; column++) {
            for (int row = 0; row < rows; row++) {
                Cancellation.check();
                Value sum = null;
                for (int i = 0; i < inner; i++)
                    sum = accumulate(b, call, left.get(i * rows + row), right.get(column * inner + i), sum);
                products.add(requireNonNull(sum));
            }
        }
        return b.gather(call.type(), products);
    }

    private static List<Value> elements(IrBuilder b, Value matrix) {
        return IntStream.range(0, matrix.lanes())
                .mapToObj(lane -> Members.lane(b, matrix, lane))
                .toList();
    }

    /** The steps are fused only where the call's flags allow it. */
    private static Value accumulate(IrBuilder b, Instruction call, Value x, Value y, @Nullable Value sum) {
        Type type = x.type();
        if (!type.isFloat()) return sum == null ? b.mul(x, y) : b.add(sum, b.mul(x, y));
        if (sum != null && (call.has(Flag.CONTRACT) || call.has(Flag.REASSOC) || call.has(Flag.FAST))) {
            List<Value> arguments = List.of(x, y, sum);
            return b.call(
                    b.declareIntrinsic("llvm.fmuladd", type, arguments),
                    arguments,
                    fastMathOf(call),
                    AttributeList.EMPTY);
        }
        Value product = arithmetic(b, call, Opcode.FMUL, x, y);
        return sum == null ? product : arithmetic(b, call, Opcode.FADD, sum, product);
    }

    private static Value arithmetic(IrBuilder b, Instruction call, Opcode opcode, Value x, Value y) {
        return b.make(opcode, fastMathOf(call), Detail.NONE, x.type(), List.of(x, y));
    }

    private static Set<Flag> fastMathOf(Instruction call) {
        return call.flags().stream().filter(Flag::isFastMath).collect(Collectors.toSet());
    }
}
