package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Lookup;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.run.pipeline.Sampler;
import dev.lowerscope.source.Rejection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instructions on images and samplers. A sampled image holds its sampler's handle in the upper half of its image's. */
final class ImageInstructions {
    /** The optional operands that follow a mask, as far as they matter to values. */
    private static final class Extras {
        @Nullable
        Reg bias;

        @Nullable
        Reg level;

        @Nullable
        Reg gradientX;

        @Nullable
        Reg gradientY;

        @Nullable
        Reg offset;

        @Nullable
        Reg leastLevel;

        Extras(Operands in, int first) {
            int mask = first < in.count() ? in.literal(first) : 0;
            if ((mask & 0x10020) != 0) throw Rejection.unsupported("cannot run an image with several offsets");
            int next = first + 1;
            if ((mask & 1) != 0) bias = in.get(next++);
            if ((mask & 2) != 0) level = in.get(next++);
            if ((mask & 4) != 0) gradientX = in.get(next++);
            if ((mask & 4) != 0) gradientY = in.get(next++);
            if ((mask & 0x18) != 0) offset = in.get(next++);
            if ((mask & 0x40) != 0) level = in.get(next++);
            if ((mask & 0x80) != 0) leastLevel = in.get(next);
        }
    }

    private ImageInstructions() {}

    /** By the operands of {@code OpTypeImage} from {@code Dim} on. */
    static ResourceKind kind(List<Long> numbers) {
        long dimension = numbers.get(0);
        boolean layered = numbers.get(2) != 0;
        if (dimension > 5) throw Rejection.unsupported("cannot run this kind of image");
        if (numbers.get(3) != 0) return layered ? ResourceKind.TEXTURE_2D_MS_ARRAY : ResourceKind.TEXTURE_2D_MS;
        if (dimension == 0) return layered ? ResourceKind.TEXTURE_1D_ARRAY : ResourceKind.TEXTURE_1D;
        if (dimension == 3) return layered ? ResourceKind.TEXTURE_CUBE_ARRAY : ResourceKind.TEXTURE_CUBE;
        return dimension == 2
                ? ResourceKind.TEXTURE_3D
                : dimension == 5
                        ? ResourceKind.BUFFER
                        : layered ? ResourceKind.TEXTURE_2D_ARRAY : ResourceKind.TEXTURE_2D;
    }

    /** A kernel's image does not say what its components are. */
    static Format format(Type component, boolean signed) {
        return component.bits() == 0 ? Format.FLOAT32 : Format.of(component, (int) component.bits() / 8, signed);
    }

    /** Null if it is none of them. */
    static @Nullable Reg compile(String name, Operands in) {
        Coder code = in.code();
        Type type = in.type();
        return switch (name) {
            case "ConstantSampler" -> sampler(code, code.i32(in.literal(0) << 1 | in.literal(1) | in.literal(2) << 5));
            case "SampledImage" -> sampled(code, in.get(0), in.get(1));
            case "Image" -> in.get(0);
            case "ImageRead", "ImageFetch" -> {
                Extras extras = new Extras(in, 2);
                yield code.loadTexel(
                        type,
                        in.get(0),
                        extras.offset == null ? in.get(1) : code.shifted(in.get(1), extras.offset),
                        requireNonNullElse(extras.level, code.i32(0)));
            }
            case "ImageWrite" ->
                code.storeTexel(
                        in.get(0), in.get(1), requireNonNullElse(new Extras(in, 3).level, code.i32(0)), in.get(2));
            case "ImageQuerySize", "ImageQuerySizeLod" ->
                code.resize(
                        code.sizeOf(in.get(0), in.count() > 1 ? in.get(1) : code.i32(0))
                                .lanes(0, type.lanes()),
                        type,
                        false);
            case "ImageQueryLevels", "ImageQuerySamples" ->
                code.resize(code.sizeOf(in.get(0), code.i32(0)).lane(3), type, false);
            case "ImageQueryLod" -> {
                Lookup lookup = lookup(in);
                code.deriveGradients(lookup);
                yield code.pair(type, code.levelOf(lookup, true), code.levelOf(lookup, false));
            }
            default -> name.matches("ImageSample(Dref)?(Im|Ex)plicitLod|Image(Dref)?Gather") ? sample(name, in) : null;
        };
    }

    static Reg sampled(Coder code, Reg image, Reg sampler) {
        return code.map(IntType.I64, (low, high, c) -> low | high << Integer.SIZE, image, sampler);
    }

    /** From OpenCL's flags: bit 0 says whether coordinates are normalized, bits 1 to 3 how they wrap, and bit 5 that the filter is linear. */
    static Reg sampler(Coder code, Reg flags) {
        List<Sampler.Address> modes = List.of(
                Sampler.Address.CLAMP,
                Sampler.Address.CLAMP,
                Sampler.Address.BORDER,
                Sampler.Address.REPEAT,
                Sampler.Address.MIRROR);
        return code.query(IntType.I64, f -> {
            int bits = (int) f.decisive(flags.slot(0), "a sampler");
            Sampler sampler = new Sampler(
                    "a sampler",
                    (bits >> 5 & 1) == 0 ? Sampler.Filter.NEAREST : Sampler.Filter.LINEAR,
                    modes.get(Math.min(4, bits >> 1 & 7)));
            return f.machine().resources.literal(sampler, (bits & 1) == 0).handle();
        });
    }

    private static Lookup lookup(Operands in) {
        return new Lookup(
                in.get(0), in.code().map(IntType.I64, (both, b, c) -> both >>> Integer.SIZE, in.get(0)), in.get(1));
    }

    private static Reg sample(String name, Operands in) {
        Lookup lookup = lookup(in);
        boolean compares = name.contains("Dref");
        boolean gathers = name.endsWith("Gather");
        if (compares) lookup.reference = in.get(2);
        if (gathers) lookup.gathered = compares ? in.code().i32(0) : in.get(2);
        Extras extras = new Extras(in, compares || gathers ? 3 : 2);
        lookup.bias = extras.bias;
        lookup.level = extras.level;
        lookup.gradientX = extras.gradientX;
        lookup.gradientY = extras.gradientY;
        lookup.offset = extras.offset;
        lookup.leastLevel = extras.leastLevel;
        if (name.contains("Implicit")) in.code().deriveGradients(lookup);
        return in.code().sample(in.type(), lookup);
    }
}
