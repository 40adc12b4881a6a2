package dev.lowerscope.dxil.resource;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code target("dx...")} type says about a resource.
 *
 * @param element the element of a buffer or a texture, the layout of a cbuffer
 * @param ordered whether it is a rasterizer-ordered view
 * @param mode the kind of a sampler, of which 1 compares; or the samples of a multisampled texture, or 0
 */
public record HandleType(
        ResourceClass resourceClass, ResourceKind kind, Type element, boolean ordered, boolean signed, long mode) {
    static final HandleType COMPARISON_SAMPLER =
            new HandleType(ResourceClass.SAMPLER, ResourceKind.SAMPLER, IntType.I32, false, true, 1);

    public static boolean isHandle(Type type) {
        return type instanceof TargetType target && target.name().startsWith("dx.") && !DataLayout.isPadding(type);
    }

    public static HandleType of(Type type) {
        HandleType handle = find(type);
        if (handle != null) return handle;
        throw new Rejection(
                DxilKind.RESOURCE,
                type + " is not the type of a resource that can be lowered",
                "the types are dx.TypedBuffer, dx.RawBuffer, dx.CBuffer, dx.Texture, dx.MSTexture and dx.Sampler, with their parameters");
    }

    /** Null if the type is not a well-formed handle type. */
    public static @Nullable HandleType find(Type type) {
        if (!(type instanceof TargetType target)) return null;
        List<Long> numbers = target.numbers();
        if (target.name().equals("dx.Sampler") && numbers.size() == 1)
            return new HandleType(
                    ResourceClass.SAMPLER, ResourceKind.SAMPLER, IntType.I32, false, true, numbers.get(0));
        if (target.parts().size() != 1 || !target.parts().get(0).isSized()) return null;
        Type element = target.parts().get(0);
        if (target.name().equals("dx.CBuffer"))
            return new HandleType(ResourceClass.CBUFFER, ResourceKind.CBUFFER, element, false, true, 0);
        ResourceKind kind = viewKind(target.name(), element, numbers);
        if (kind == null) return null;
        ResourceClass view = numbers.get(0) == 0 ? ResourceClass.SRV : ResourceClass.UAV;
        boolean signed = !kind.isTyped() || numbers.get(2) != 0;
        if (kind.isMultisampled()) return new HandleType(view, kind, element, false, signed, numbers.get(1));
        return new HandleType(view, kind, element, numbers.get(1) != 0, signed, 0);
    }

    private static @Nullable ResourceKind viewKind(String name, Type element, List<Long> numbers) {
        if (name.equals("dx.RawBuffer") && numbers.size() >= 2)
            return element.equals(IntType.I8) ? ResourceKind.RAW_BUFFER : ResourceKind.STRUCTURED_BUFFER;
        if (ElementFormat.of(element, true) == null) return null;
        if (name.equals("dx.TypedBuffer") && numbers.size() >= 3) return ResourceKind.TYPED_BUFFER;
        if (!name.matches("dx\\.(MS)?Texture") || numbers.size() != 4) return null;
        return ResourceKind.withCode(numbers.get(3))
                .filter(kind -> kind.isTexture() && kind.isMultisampled() == name.contains("MS"))
                .orElse(null);
    }

    /** Of a typed resource. */
    public ElementFormat format() {
        return requireNonNull(ElementFormat.of(element, signed));
    }

    /** Of a typed resource, in which a 64-bit value counts as two. */
    public long components() {
        return element.lanes() * (format().stored() == format() ? 1L : 2L);
    }

    /** The stride of a structured buffer, the size of a cbuffer. */
    public long size(DataLayout layout) {
        // Before LLVM 22, a cbuffer's layout was a type with the size for its first number.
        if (element instanceof TargetType old && !old.numbers().isEmpty())
            return old.numbers().get(0);
        if (kind == ResourceKind.STRUCTURED_BUFFER) return new ElementLayout(element, layout).stride();
        // HLSL does not pad a vector of three, whatever the data layout says.
        return element.isVector() ? element.lanes() * layout.size(element.scalar()) : layout.size(element);
    }

    public void requireWritable() {
        if (resourceClass != ResourceClass.UAV)
            throw new Rejection(
                    DxilKind.RESOURCE,
                    "cannot write to a read-only " + kind.hlsl(),
                    "only a RW resource can be written");
    }

    /** The two words that {@code annotateHandle} takes. */
    public List<Long> annotation(DataLayout layout, boolean hasCounter) {
        long first = kind.code();
        if (kind == ResourceKind.STRUCTURED_BUFFER && element instanceof StructType)
            first |= (long) Long.numberOfTrailingZeros(layout.alignment(element)) << 8;
        if (resourceClass == ResourceClass.UAV) first |= ordered ? 3 << 12 : 1 << 12;
        if (hasCounter || (kind == ResourceKind.SAMPLER && mode == 1)) first |= 1 << 15;
        if (kind.isTyped()) return List.of(first, format().stored().code() | components() << 8 | mode << 16);
        return List.of(
                first, kind == ResourceKind.STRUCTURED_BUFFER || kind == ResourceKind.CBUFFER ? size(layout) : 0);
    }

    /** As in HLSL, without its element. */
    public String label() {
        if (kind == ResourceKind.SAMPLER && mode == 1) return "SamplerComparisonState";
        return (resourceClass != ResourceClass.UAV ? "" : ordered ? "RasterizerOrdered" : "RW") + kind.hlsl();
    }
}
