package dev.lowerscope.dxil.metadata;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.ElementFormat;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code !dx.resources}: a record for each resource, with a variable that stands for it. */
record ResourceRecords(PassContext context, Tuples tuples) {
    /** The places in a record. The size of a cbuffer stands where the others have their kind. */
    static final int ID = 0;

    static final int SYMBOL = 1;
    static final int NAME = 2;
    static final int SPACE = 3;
    static final int FIRST = 4;
    static final int COUNT = 5;
    static final int KIND = 6;
    static final int HAS_COUNTER = 8;
    static final int ORDERED = 9;

    /** The tags in the list that ends a record. */
    static final int FORMAT_TAG = 0;

    static final int STRIDE_TAG = 1;
    static final int WIDE_ATOMICS_TAG = 3;

    private static final String RULE = "resource record";

    /** One list for each resource class. */
    MetadataNode table(List<Resources.Resource> resources) {
        List<Metadata> lists = new ArrayList<>();
        for (ResourceClass each : ResourceClass.values()) {
            List<MetadataNode> records = resources.stream()
                    .filter(resource -> resource.type().resourceClass() == each)
                    .map(this::record)
                    .toList();
            lists.add(records.isEmpty() ? Metadata.NULL : tuples.of(Span.NONE, RULE, records));
        }
        return tuples.of(Span.NONE, RULE, lists);
    }

    private MetadataNode record(Resources.Resource resource) {
        Binding binding = resource.binding();
        HandleType type = binding.type();
        Span span = resource.creations().get(0).span();
        List<Metadata> fields = new ArrayList<>(List.of(
                Metadata.i32(resource.id()),
                new Metadata.OfValue(symbol(binding, span)),
                new Metadata.Text(binding.name()),
                Metadata.i32(binding.space()),
                Metadata.i32(binding.first()),
                Metadata.i32(binding.count())));
        fields.addAll(
                switch (type.resourceClass()) {
                    case CBUFFER -> List.of(Metadata.i32(type.size(context.layout())));
                    case SAMPLER -> List.of(Metadata.i32(type.mode()));
                    // The last is the sample count.
                    case SRV -> List.of(Metadata.i32(type.kind().code()), Metadata.i32(type.mode()));
                    // The first flag is "globally coherent".
                    case UAV ->
                        List.of(
                                Metadata.i32(type.kind().code()),
                                flag(false),
                                flag(!resource.counterUpdates().isEmpty()),
                                flag(type.ordered()));
                });
        List<Number> tagged = new ArrayList<>();
        if (type.kind().isTyped())
            tagged.addAll(List.of(FORMAT_TAG, type.format().stored().code()));
        if (type.kind() == ResourceKind.STRUCTURED_BUFFER)
            tagged.addAll(List.of(STRIDE_TAG, type.size(context.layout())));
        if (resource.hasWideAtomics()) tagged.addAll(List.of(WIDE_ATOMICS_TAG, 1));
        fields.add(tagged.isEmpty() ? Metadata.NULL : tuples.ofNumbers(span, RULE, tagged));
        return tuples.of(span, RULE, fields);
    }

    private static Metadata flag(boolean value) {
        return new Metadata.OfValue(ConstantInt.i1(value));
    }

    private GlobalVariable symbol(Binding binding, Span span) {
        IrModule module = context.module();
        Type element = switch (binding.type().kind()) {
            case RAW_BUFFER -> IntType.I32;
            case CBUFFER -> withoutPadding(binding.type().element());
            default -> storedElement(binding.type());
        };
        Type one = module.struct(typeName(binding), List.of(element), false);
        Type type = binding.count() == 1
                ? one
                : new ArrayType(one, binding.count() == Binding.UNBOUNDED ? 0 : binding.count());
        GlobalVariable symbol = new GlobalVariable(module.pointerTo(type, 0), type, true);
        symbol.setName(binding.name());
        symbol.setOrigin(context.origin(span, RULE));
        module.add(symbol);
        return symbol;
    }

    /** Before handles are annotated, the validator counts a texel's components in this type. A 64-bit one is two words. */
    private Type storedElement(HandleType type) {
        boolean inWords = type.kind().isTyped()
                && type.element().scalarBits() == Long.SIZE
                && !Profile.of(context.module()).model().atLeast(6, 6);
        return inWords ? new VectorType(IntType.I32, (int) type.components()) : type.element();
    }

    /** The type as HLSL would spell it, such as {@code RWBuffer<float4>}. */
    private static String typeName(Binding binding) {
        HandleType type = binding.type();
        return (type.kind() == ResourceKind.SAMPLER ? type.kind().hlsl() : type.label())
                + switch (type.kind()) {
                    case RAW_BUFFER -> "";
                    case CBUFFER -> binding.name().isEmpty() ? "" : "." + binding.name();
                    case SAMPLER -> "<" + type.mode() + ">";
                    default -> templateArgument(type.element(), type.signed(), "");
                };
    }

    private static String templateArgument(Type element, boolean signed, String dimensions) {
        if (element instanceof ArrayType array)
            return templateArgument(array.element(), signed, dimensions + "[" + array.length() + "]");
        ElementFormat format = ElementFormat.of(element, signed);
        String name = format != null ? format.hlsl() : element instanceof StructType struct ? struct.name() : null;
        return name == null ? "" : "<" + name + (element.isVector() ? element.lanes() : "") + dimensions + ">";
    }

    private static Type withoutPadding(Type type) {
        if (type instanceof ArrayType array) return new ArrayType(withoutPadding(array.element()), array.length());
        if (!(type instanceof StructType) && !(type instanceof TargetType)) return type;
        List<Type> fields = type.parts().stream()
                .filter(field -> !DataLayout.isPadding(field))
                .map(ResourceRecords::withoutPadding)
                .toList();
        // An array's last element has no padding after it, so the layout has it apart from the others.
        if (fields.size() == 2
                && fields.get(0) instanceof ArrayType most
                && most.element().equals(fields.get(1))) return new ArrayType(most.element(), most.length() + 1);
        return fields.size() == 1 ? fields.get(0) : StructType.literal(fields, false);
    }
}
