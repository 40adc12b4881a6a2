package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.Type;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Turns a {@code shufflevector} into as few region moves as a greedy search finds. */
final class Shuffles {
    private Shuffles() {}

    static Value lower(IrBuilder b, Instruction shuffle) {
        Type type = shuffle.type();
        int sourceLanes = shuffle.operand(0).lanes();
        int[] mask = IntStream.range(0, type.lanes())
                .map(lane -> Constants.lane(shuffle.operand(2), lane).asIndex())
                .toArray();
        Value result = Constant.undef(type);
        for (int start = 0, end; start < mask.length; start = end) {
            end = start + 1;
            if (mask[start] < 0 || Blank.isUndefined(shuffle.operand(mask[start] / sourceLanes))) continue;
            Value source = shuffle.operand(mask[start] / sourceLanes);
            Region region = longestRegion(type, mask, start, sourceLanes);
            end = start + region.lanes();
            Value part = Calls.read(b, source, region);
            result = region.lanes() == type.lanes() ? part : Calls.join(b, result, part, start);
        }
        return result;
    }

    /** The longest region of one operand that the mask follows from {@code start} on. */
    private static Region longestRegion(Type type, int[] mask, int start, int sourceLanes) {
        int operand = mask[start] / sourceLanes;
        IntPredicate sameOperand = at -> at < mask.length && mask[at] >= 0 && mask[at] / sourceLanes == operand;
        int stride = sameOperand.test(start + 1) ? mask[start + 1] - mask[start] : -1;
        int width = 1;
        while (stride >= 0 && sameOperand.test(start + width) && mask[start + width] == mask[start] + width * stride)
            width++;
        int rowStep = width > 1 && sameOperand.test(start + width) ? mask[start + width] - mask[start] : -1;
        int matched = width;
        while (rowStep >= 0
                && sameOperand.test(start + matched)
                && mask[start + matched] == mask[start] + matched / width * rowStep + matched % width * stride)
            matched++;
        int[] elements = Arrays.stream(mask, start, start + matched / width * width)
                .map(lane -> lane % sourceLanes)
                .toArray();
        return Region.covering(type, elements).orElseThrow();
    }
}
