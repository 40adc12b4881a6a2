package dev.lowerscope.dxil.container;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The pass {@code dxil-root-signature}: checks the root signature that clang describes in metadata, and serializes it. */
public final class RootSignature {
    /** Where DXC's dialect has the bytes as text. In a container they are a part, and not in the bitcode. */
    public static final String SERIALIZED = "dx.rootSignature";

    private static final int HEADER_BYTES = 24;
    private static final int PARAMETER_BYTES = 12;
    private static final int TABLE = 0;
    private static final int CONSTANTS = 1;
    private static final long APPEND = 0xFFFFFFFFL;
    private static final long ROOT_FLAGS = 0xFFF;
    private static final int DESCRIPTORS_VOLATILE = 1;
    private static final int DATA_FLAGS = 0xE;
    private static final int DATA_STATIC = 8;
    private static final int KEEPING_BOUNDS_CHECKS = 0x10000;

    /** From type 2 on. */
    private static final List<String> DESCRIPTORS = List.of("RootCBV", "RootSRV", "RootUAV");

    private static final Map<String, ResourceClass> CLASSES = Map.of(
            "SRV",
            ResourceClass.SRV,
            "UAV",
            ResourceClass.UAV,
            "CBV",
            ResourceClass.CBUFFER,
            "Sampler",
            ResourceClass.SAMPLER);

    /** Version 1.0 has no flags on descriptors. */
    private final boolean flagged;

    private final int start;
    private final RootRanges ranges = new RootRanges();
    private final ByteWriter headers = new ByteWriter();
    private final ByteWriter parameters = new ByteWriter();
    private final ByteWriter samplers = new ByteWriter();
    private int samplerCount;
    private long flags;

    private RootSignature(boolean flagged, List<MetadataNode> elements) {
        this.flagged = flagged;
        this.start = HEADER_BYTES
                + PARAMETER_BYTES
                        * (int) elements.stream()
                                .filter(each -> !each.text(0).matches("RootFlags|StaticSampler"))
                                .count();
    }

    public static void run(PassContext context) {
        IrModule module = context.module();
        for (MetadataNode node : module.metadata("dx.rootsignatures")) {
            for (EntryPoint entry : EntryPoint.of(module)) {
                if (entry.function().equals(node.value(0)))
                    context.attempt(node.origin().span(), () -> serialize(context, entry, node));
            }
        }
    }

    /** Version 1.2 adds only flags on samplers, which the validator does not know, so it is written as 1.1. */
    private static void serialize(PassContext context, EntryPoint entry, MetadataNode node) {
        MetadataNode elements = node.node(1);
        long version = node.number(2, 0);
        if (elements == null || version < 1 || version > 3)
            throw RootRanges.fault(node, "a root signature is a function, a list and a version from 1 to 3");
        RootSignature root = new RootSignature(version > 1, elements.nodes());
        elements.nodes().forEach(element -> context.attempt(element.origin().span(), () -> root.add(element)));
        if (context.diagnostics().hasErrors()) return;
        for (Resources.Resource resource : Resources.of(context))
            context.attempt(
                    resource.creations().get(0).span(),
                    () -> root.ranges.requireBound(resource, entry.stage(), root.flags));
        Metadata bytes =
                new Metadata.OfValue(new ConstantString(new String(root.bytes(), StandardCharsets.ISO_8859_1)));
        Origin origin = context.origin(node.origin().span(), "root signature");
        context.module().setMetadata(SERIALIZED, List.of(MetadataNode.tuple(List.of(bytes), origin)), origin);
    }

    private byte[] bytes() {
        return new ByteWriter()
                .words(
                        flagged ? 2 : 1,
                        headers.size() / PARAMETER_BYTES,
                        HEADER_BYTES,
                        samplerCount,
                        start + parameters.size(),
                        flags)
                .append(headers.toBytes())
                .append(parameters.toBytes())
                .append(samplers.toBytes())
                .toBytes();
    }

    private void add(MetadataNode element) {
        String kind = element.text(0);
        switch (kind) {
            case "RootFlags" -> {
                flags = numbers(element, 1)[0];
                require((flags & ~ROOT_FLAGS) == 0, element, "there are no such root flags");
            }
            case "RootConstants" -> {
                long[] fields = numbers(element, 4);
                ranges.add(
                        new RootRanges.Range(ResourceClass.CBUFFER, fields[0], fields[2], fields[1], 1, true, element));
                parameter(CONSTANTS, fields[0]).words(fields[1], fields[2], fields[3]);
            }
            case "RootCBV", "RootSRV", "RootUAV" -> {
                long[] fields = numbers(element, 4);
                require(
                        (fields[3] & ~DATA_FLAGS) == 0 && Long.bitCount(fields[3]) <= 1,
                        element,
                        "a root descriptor has at most one flag, which is about its data");
                ranges.add(new RootRanges.Range(
                        requireNonNull(CLASSES.get(kind.substring(4))),
                        fields[0],
                        fields[2],
                        fields[1],
                        1,
                        true,
                        element));
                parameter(DESCRIPTORS.indexOf(kind) + 2, fields[0]).words(fields[1], fields[2]);
                if (flagged) parameters.words(fields[3]);
            }
            case "DescriptorTable" -> addTable(element);
            case "StaticSampler" -> addSampler(element);
            default -> throw RootRanges.fault(element, "this is no element of a root signature");
        }
    }

    private ByteWriter parameter(int type, long visibility) {
        headers.words(type, visibility, start + parameters.size());
        return parameters;
    }

    private void addTable(MetadataNode table) {
        long visibility = table.number(1, -1);
        List<MetadataNode> clauses = table.nodes();
        parameter(TABLE, visibility).words(clauses.size(), start + parameters.size() + 2L * Integer.BYTES);
        require(
                clauses.stream()
                                .map(clause -> clause.text(0).equals("Sampler"))
                                .distinct()
                                .count()
                        <= 1,
                table,
                "samplers need a table of their own");
        long next = 0;
        for (MetadataNode clause : clauses) {
            ResourceClass type = CLASSES.get(clause.text(0));
            if (type == null) throw RootRanges.fault(clause, "a range is of SRV, UAV, CBV or Sampler");
            // The count, the first register, the space, the offset in the table and the flags.
            long[] fields = numbers(clause, 5);
            require(areRangeFlags(fields[4], type), clause, "a range cannot have these flags together");
            long offset = fields[3] == APPEND ? next : fields[3];
            boolean unbounded = fields[0] == Binding.UNBOUNDED;
            require(
                    offset + (unbounded ? 0 : fields[0] - 1) <= APPEND,
                    clause,
                    "this range lies past the end of the table, or after an unbounded one");
            next = unbounded ? APPEND + 1 : offset + fields[0];
            ranges.add(new RootRanges.Range(type, visibility, fields[2], fields[1], fields[0], false, clause));
            parameters.words(type.code(), fields[0], fields[1], fields[2]);
            if (flagged) parameters.words(fields[4]);
            parameters.words(fields[3]);
        }
    }

    private static boolean areRangeFlags(long flags, ResourceClass type) {
        long known = DESCRIPTORS_VOLATILE | KEEPING_BOUNDS_CHECKS | (type == ResourceClass.SAMPLER ? 0 : DATA_FLAGS);
        return (flags & ~known) == 0
                && Long.bitCount(flags & DATA_FLAGS) <= 1
                && Long.bitCount(flags & (DESCRIPTORS_VOLATILE | DATA_STATIC)) <= 1;
    }

    /** The filter, three address modes, bias, anisotropy, comparison, border, two levels, register, space, visibility and flags. */
    private void addSampler(MetadataNode sampler) {
        long[] fields = numbers(sampler, Math.max(13, sampler.operands().size() - 1));
        long reduction = fields[0] >> 7;
        long filter = fields[0] & 0x7F;
        float bias = Float.intBitsToFloat((int) fields[4]);
        require(reduction <= 3 && ((filter & ~0x15) == 0 || filter == 0x55), sampler, "there is no such filter");
        require(
                Arrays.stream(fields, 1, 4).allMatch(mode -> mode >= 1 && mode <= 5),
                sampler,
                "an address mode is from 1 to 5");
        require(
                bias >= -16 && bias <= 15.99f && fields[5] <= 16,
                sampler,
                "a sampler's bias is from -16 to 15.99, and its anisotropy at most 16");
        require(reduction != 1 || (fields[6] >= 1 && fields[6] <= 8), sampler, "a comparison is from 1 to 8");
        require(
                Arrays.stream(fields, 8, 10).noneMatch(level -> Float.isNaN(Float.intBitsToFloat((int) level))),
                sampler,
                "a sampler's levels must be numbers");
        require(
                Arrays.stream(fields).skip(13).allMatch(more -> more == 0),
                sampler,
                "the validator knows no flags on a static sampler");
        ranges.add(new RootRanges.Range(ResourceClass.SAMPLER, fields[12], fields[11], fields[10], 1, false, sampler));
        samplers.words(Arrays.copyOf(fields, 13));
        samplerCount++;
    }

    /** What follows the element's name. A float gives its bits. */
    private static long[] numbers(MetadataNode element, int count) {
        long[] numbers = IntStream.range(1, element.operands().size())
                .mapToObj(element::value)
                .mapToLong(value -> value == null || value.type().bits() != Integer.SIZE
                        ? -1
                        : value instanceof ConstantFloat real
                                ? real.bits()
                                : value instanceof ConstantInt number ? number.unsigned() : -1)
                .toArray();
        require(
                numbers.length == count && Arrays.stream(numbers).allMatch(number -> number >= 0),
                element,
                Spelling.readable(element.text(0)) + " takes " + Words.count(count, "number") + " of 32 bits");
        return numbers;
    }

    private static void require(boolean holds, MetadataNode element, String rule) {
        if (!holds) throw RootRanges.fault(element, rule);
    }
}
