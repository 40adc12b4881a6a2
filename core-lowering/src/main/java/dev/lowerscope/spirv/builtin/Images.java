package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.transform.Members;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OpenCL's functions on images and samplers. */
final class Images {
    /** OpenCL's channel constants are SPIR-V's plus these. */
    private static final int FIRST_ORDER = 0x10B0;

    private static final int FIRST_DATA_TYPE = 0x10D0;

    private final BuiltinCall site;
    private final Calls calls;
    private final Value image;
    private final TargetType type;

    private Images(BuiltinCall site) {
        this.site = site;
        this.calls = site.calls();
        this.image = site.argument(0);
        if (!(image.type() instanceof TargetType target)
                || !target.name().equals("spirv.Image")
                || target.numbers().size() < 6) throw site.fault("takes an image as its first argument");
        this.type = target;
    }

    static @Nullable Value lower(BuiltinCall site) {
        return switch (site.name()) {
            case "__translate_sampler_initializer" ->
                site.calls().retype(constantSampler(site, site.argument(0)), site.type());
            case "read_imagef", "read_imageh", "read_imagei", "read_imageui" -> new Images(site).read();
            case "write_imagef", "write_imageh", "write_imagei", "write_imageui" -> new Images(site).write();
            case "get_image_width" -> new Images(site).extent(0);
            case "get_image_height" -> new Images(site).extent(1);
            case "get_image_depth" -> new Images(site).extent(2);
            case "get_image_array_size" -> new Images(site).layers();
            case "get_image_dim" -> new Images(site).extents();
            case "get_image_channel_order" -> new Images(site).channel(FIRST_ORDER);
            case "get_image_channel_data_type" -> new Images(site).channel(FIRST_DATA_TYPE);
            default -> null;
        };
    }

    /** Bit 0 of the flags says whether coordinates are normalized, bits 1 to 3 how they wrap, and bit 5 that the filter is linear. */
    private static Value constantSampler(BuiltinCall site, Value given) {
        Value value = given instanceof Instruction load
                        && load.is(Opcode.LOAD)
                        && load.pointer() instanceof GlobalVariable variable
                        && variable.isConstant()
                ? variable.initializer()
                : given;
        int flags = value == null ? -1 : value.asIndex();
        if (flags < 0) throw site.fault("needs a sampler, or its flags as a constant");
        Value addressing = ConstantInt.i32(flags >> 1 & 7);
        Value normalized = ConstantInt.i32(flags & 1);
        Value filter = ConstantInt.i32(flags >> 5 & 1);
        return site.calls().op(Spv.OpConstantSampler, Handles.SAMPLER, addressing, normalized, filter);
    }

    private long dimensionality() {
        return type.numbers().get(0);
    }

    private int dimensions() {
        return dimensionality() == 1 || dimensionality() == 2 ? (int) dimensionality() + 1 : 1;
    }

    private boolean isMultisampled() {
        return type.numbers().get(3) != 0;
    }

    /** The mask and the values of an instruction's image operands. An integer texel says its sign, if the version can. */
    private List<Value> operands(String kind, List<Value> values) {
        String sign = !site.name().endsWith("i") || site.environment().newestVersion() < 4
                ? "None"
                : site.name().endsWith("ui") ? "ZeroExtend" : "SignExtend";
        ConstantInt mask = calls.constant("ImageOperands", (values.isEmpty() ? "None" : kind) + "|" + sign);
        return mask.isZero()
                ? List.of()
                : Stream.concat(Stream.of(mask), values.stream()).toList();
    }

    private Value call(Spv op, Type result, List<Value> first, List<Value> operands) {
        return calls.op(
                op, result, Stream.concat(first.stream(), operands.stream()).toArray(Value[]::new));
    }

    private List<Value> argumentsBetween(int first, int end) {
        return IntStream.range(first, end).mapToObj(site::argument).toList();
    }

    /** (image, coordinate, sample?) or (image, sampler, coordinate, level or gradients?). */
    private Value read() {
        if (site.type().bits() == 0) throw site.fault("returns a number or a vector");
        boolean sampled = Handles.SAMPLER.equals(site.prototype().parameter(1).type())
                || Handles.SAMPLER.equals(site.call().operand(1).type());
        if (!sampled)
            return call(
                    Spv.OpImageRead,
                    site.type(),
                    List.of(image, site.argument(1)),
                    operands(isMultisampled() ? "Sample" : "Lod", argumentsBetween(2, site.count())));
        Value given = site.argument(1);
        Value sampler = given.type().isInteger() ? constantSampler(site, given) : given;
        Value combined = calls.op(
                Spv.OpSampledImage, new TargetType("spirv.SampledImage", type.parts(), type.numbers()), image, sampler);
        List<Value> level = site.count() > 3
                ? argumentsBetween(3, site.count()).stream().map(this::trimmed).toList()
                : List.of(Constant.zero(FloatType.FLOAT));
        Value texel = call(
                Spv.OpImageSampleExplicitLod,
                new VectorType(site.type().scalar(), 4),
                List.of(combined, site.argument(2)),
                operands(level.size() > 1 ? "Grad" : "Lod", level));
        return site.type().isVector() ? texel : site.builder().extractElement(texel, 0);
    }

    /** OpenCL gives three gradients in a vector of four. */
    private Value trimmed(Value gradient) {
        if (gradient.lanes() <= dimensions()) return gradient;
        Type lane = gradient.scalarType();
        List<Value> lanes = site.builder().lanes(gradient).subList(0, dimensions());
        return site.builder().gather(dimensions() == 1 ? lane : new VectorType(lane, dimensions()), lanes);
    }

    /** (image, coordinate, level?, texel). */
    private Value write() {
        Value texel = site.argument(Math.max(2, site.count() - 1));
        return call(
                Spv.OpImageWrite,
                BasicType.VOID,
                List.of(image, site.argument(1), texel),
                operands("Lod", argumentsBetween(2, site.count() - 1)));
    }

    /** One lane for each dimension, and a last for the layers of an array. */
    private Value size() {
        int lanes = dimensions() + (type.numbers().get(2) == 0 ? 0 : 1);
        Type result = lanes == 1 ? IntType.I32 : new VectorType(IntType.I32, lanes);
        boolean hasLevels = dimensionality() != Handles.BUFFER && !isMultisampled();
        return hasLevels
                ? calls.op(Spv.OpImageQuerySizeLod, result, image, ConstantInt.i32(0))
                : calls.op(Spv.OpImageQuerySize, result, image);
    }

    private Value extent(int dimension) {
        if (dimension >= dimensions()) throw site.fault("needs an image of more dimensions");
        return site.result(Members.lane(site.builder(), size(), dimension));
    }

    private Value layers() {
        if (type.numbers().get(2) == 0) throw site.fault("needs an array of images");
        return site.result(Members.lane(site.builder(), size(), dimensions()));
    }

    /** The fourth of three extents is zero. */
    private Value extents() {
        Value size = size();
        Type wanted = site.type().withScalar(IntType.I32);
        if (size.type().equals(wanted)) return site.result(size);
        List<Value> lanes = IntStream.range(0, wanted.lanes())
                .mapToObj(i -> i < dimensions() ? Members.lane(site.builder(), size, i) : ConstantInt.i32(0))
                .toList();
        return site.result(site.builder().gather(wanted, lanes));
    }

    private Value channel(int first) {
        return site.result(site.builder().add(site.served(IntType.I32, image), first));
    }
}
