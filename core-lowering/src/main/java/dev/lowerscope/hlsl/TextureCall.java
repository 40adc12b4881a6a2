package dev.lowerscope.hlsl;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A call of one of the intrinsics that read a texture, whose operands both targets have in the same order. */
public final class TextureCall {
    /** What an operand after the texture stands for. */
    public enum Role {
        SAMPLER,
        /** With the layer last. */
        COORDINATES,
        BIAS,
        LEVEL,
        SAMPLE,
        GRADIENT_X,
        GRADIENT_Y,
        /** What each texel is compared with. */
        REFERENCE,
        COMPONENT,
        OFFSET,
        /** The least level. */
        CLAMP
    }

    private static final Pattern PREFIX = Pattern.compile("^llvm\\.(dx|spv)\\.resource\\.");
    private static final Pattern DERIVING = Pattern.compile("sample(bias|cmp)?|calculate\\.lod.*");

    private static final Map<String, List<Role>> ROLES = Map.ofEntries(
            Map.entry("load.level", List.of(Role.COORDINATES, Role.LEVEL, Role.OFFSET)),
            Map.entry("load.ms", List.of(Role.COORDINATES, Role.SAMPLE, Role.OFFSET)),
            filtered("sample", Role.OFFSET, Role.CLAMP),
            filtered("samplebias", Role.BIAS, Role.OFFSET, Role.CLAMP),
            filtered("samplelevel", Role.LEVEL, Role.OFFSET),
            filtered("samplegrad", Role.GRADIENT_X, Role.GRADIENT_Y, Role.OFFSET, Role.CLAMP),
            filtered("samplecmp", Role.REFERENCE, Role.OFFSET, Role.CLAMP),
            filtered("samplecmplevelzero", Role.REFERENCE, Role.OFFSET),
            filtered("gather", Role.COMPONENT, Role.OFFSET),
            filtered("gather.cmp", Role.REFERENCE, Role.COMPONENT, Role.OFFSET),
            filtered("calculate.lod"),
            filtered("calculate.lod.unclamped"));

    private static final int LEAST_OFFSET = -8;
    private static final int GREATEST_OFFSET = 7;

    public final Instruction call;

    /** Without the target's prefix and without {@code .clamp}, such as {@code samplebias}. */
    public final String name;

    private final List<Role> roles;

    private TextureCall(Instruction call) {
        this.call = call;
        name = nameOf(call.intrinsic());
        roles = new ArrayList<>(requireNonNull(ROLES.get(name)));
        // Vulkan's has no operand for the component, since it compares only the first.
        if (name.equals("gather.cmp") && call.arguments().size() == roles.size()) roles.remove(Role.COMPONENT);
    }

    private static Map.Entry<String, List<Role>> filtered(String name, Role... rest) {
        return Map.entry(
                name,
                Stream.concat(Stream.of(Role.SAMPLER, Role.COORDINATES), Stream.of(rest))
                        .toList());
    }

    private static String nameOf(String intrinsic) {
        Matcher prefix = PREFIX.matcher(intrinsic);
        return prefix.find() ? intrinsic.substring(prefix.end()).replace(".clamp", "") : "";
    }

    public static boolean is(String intrinsic) {
        return ROLES.containsKey(nameOf(intrinsic));
    }

    /** Whether it takes its level from the neighbours in its quad. */
    public static boolean needsDerivatives(String intrinsic) {
        return DERIVING.matcher(nameOf(intrinsic)).matches();
    }

    public static TextureCall of(Instruction call) {
        return new TextureCall(call);
    }

    public boolean isLoad() {
        return name.startsWith("load.");
    }

    public boolean isGather() {
        return name.startsWith("gather");
    }

    public boolean isLevelQuery() {
        return name.startsWith("calculate.lod");
    }

    /** The number of the argument; -1 if the call has none such. */
    public int indexOf(Role role) {
        int index = roles.indexOf(role) + 1;
        return index > 0 && index < call.arguments().size() ? index : -1;
    }

    public boolean has(Role role) {
        return indexOf(role) >= 0;
    }

    public Value get(Role role) {
        return call.operand(indexOf(role));
    }

    /** Whether there is an offset other than zero. */
    public boolean isShifted() {
        return has(Role.OFFSET)
                && !Blank.isUndefined(get(Role.OFFSET))
                && !(get(Role.OFFSET) instanceof Constant offset && offset.isZero());
    }

    /** Whether the offset is what every device can put into the instruction. */
    public boolean hasImmediateOffset() {
        Value offset = get(Role.OFFSET);
        return offset instanceof Constant constant
                && IntStream.range(0, offset.lanes())
                        .allMatch(i ->
                                (offset.type().isVector() ? constant.member(i) : constant) instanceof ConstantInt lane
                                        && lane.signed() >= LEAST_OFFSET
                                        && lane.signed() <= GREATEST_OFFSET);
    }

    /** The first lanes of an operand. The intrinsics take any type, so this checks it. */
    public List<Value> lanes(IrBuilder builder, Role role, int count) {
        Value value = get(role);
        boolean integral = isLoad() || role == Role.OFFSET;
        Type scalar = integral ? IntType.I32 : FloatType.FLOAT;
        if (!value.scalarType().equals(scalar) || value.lanes() < count)
            throw new Rejection(
                    Kind.INTRINSIC,
                    "for this texture, the " + Spelling.keyword(role).replace('_', ' ') + " of " + call.intrinsic()
                            + " must have " + Words.count(count, "lane") + " of " + scalar + ", not be "
                            + value.type());
        return IntStream.range(0, count)
                .mapToObj(lane -> Members.lane(builder, value, lane))
                .toList();
    }

    /** The coordinates of a load, with the offset added to as many of them as it has lanes for. */
    public List<Value> shiftedCoordinates(IrBuilder builder, int count, int offsets) {
        List<Value> moved = new ArrayList<>(lanes(builder, Role.COORDINATES, count));
        List<Value> steps = isShifted() ? lanes(builder, Role.OFFSET, offsets) : List.of();
        for (int i = 0; i < steps.size(); i++) moved.set(i, builder.add(moved.get(i), steps.get(i)));
        return moved;
    }
}
