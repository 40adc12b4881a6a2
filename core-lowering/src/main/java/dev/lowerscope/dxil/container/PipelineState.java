package dev.lowerscope.dxil.container;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.metadata.EntryState;
import dev.lowerscope.dxil.metadata.ResourceTable;
import dev.lowerscope.dxil.metadata.ShaderFlag;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.dxil.signature.Dependencies;
import dev.lowerscope.dxil.signature.Element;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.dxil.signature.SystemValue;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The part PSV0: all that Direct3D needs to check a pipeline without reading the bitcode. It repeats the metadata. */
final class PipelineState {
    private static final int INFO_BYTES = 52;
    private static final int RESOURCE_BYTES = 24;
    private static final int ELEMENT_BYTES = 16;
    private static final int PACKED = 0x40;
    private static final List<ResourceClass> ORDER =
            List.of(ResourceClass.CBUFFER, ResourceClass.SAMPLER, ResourceClass.SRV, ResourceClass.UAV);

    private final PassContext context;
    private final IrModule module;
    private final Signatures signatures;
    private final ByteWriter part = new ByteWriter();
    private final ByteWriter strings = new ByteWriter().bytes(0);
    private final List<Integer> indices = new ArrayList<>();

    PipelineState(PassContext context, Signatures signatures) {
        this.context = context;
        this.module = context.module();
        this.signatures = signatures;
    }

    ByteWriter write(EntryPoint entry) {
        ByteWriter elements = new ByteWriter();
        Stream.concat(signatures.inputs().stream(), signatures.outputs().stream())
                .forEach(element -> write(elements, element));
        writeInfo(entry);
        List<ResourceTable.Row> resources = ResourceTable.rows(module).stream()
                .sorted(Comparator.comparing(row -> ORDER.indexOf(row.resourceClass())))
                .toList();
        part.words(resources.size());
        if (!resources.isEmpty()) part.words(RESOURCE_BYTES);
        resources.forEach(this::write);
        part.words(strings.align().size()).append(strings.toBytes()).words(indices.size());
        indices.forEach(part::words);
        if (!signatures.isEmpty()) part.words(ELEMENT_BYTES).append(elements.toBytes());
        writeDependencies();
        return part;
    }

    private void writeInfo(EntryPoint entry) {
        boolean withSharedSize = Profile.validator(module)
                .filter(version -> version.atLeast(1, 10))
                .isPresent();
        ShaderStage stage = requireNonNull(entry.stage());
        boolean perSample = signatures.inputs().stream()
                .anyMatch(input -> input.interpolation().isPerSample() || input.kind() == SystemValue.SAMPLE_INDEX);
        boolean placed = signatures.outputs().stream()
                .anyMatch(output ->
                        output.kind() == SystemValue.POSITION || output.kind().isDepth());
        part.words(INFO_BYTES + (withSharedSize ? Integer.BYTES : 0));
        // Four words belong to the stage: whether it writes a position or a depth, and whether it runs for each sample.
        part.bytes(placed ? 1 : 0, perSample ? 1 : 0, 0, 0).words(0, 0, 0);
        List<Long> wave = entry.waveSize();
        if (wave.isEmpty()) part.words(0, -1);
        else part.words(wave.get(0), wave.size() > 1 && wave.get(1) != 0 ? wave.get(1) : wave.get(0));
        part.bytes(stage.kind(), usesViewId() ? 1 : 0, 0, 0)
                .bytes(
                        signatures.inputs().size(),
                        signatures.outputs().size(),
                        0,
                        Signatures.registers(signatures.inputs()))
                .bytes(Signatures.registers(signatures.outputs()), 0, 0, 0);
        for (int axis = 0; axis < 3; axis++)
            part.words(axis < entry.threads().size() ? entry.threads().get(axis) : 0);
        part.words(string(module.metadata("dx.entryPoints").stream()
                .map(record -> record.text(1))
                .findFirst()
                .orElse("")));
        if (withSharedSize)
            part.words(module.variables().stream()
                    .filter(Memory::isGroupShared)
                    .mapToLong(variable -> context.layout().size(variable.valueType()))
                    .sum());
    }

    private boolean usesViewId() {
        return ShaderFlag.VIEW_ID.isIn(EntryState.flagsOf(module));
    }

    private int string(String text) {
        int offset = strings.size();
        strings.text(text).bytes(0);
        return offset;
    }

    private void write(ByteWriter elements, Element element) {
        if (Collections.indexOfSubList(indices, element.indices()) < 0) indices.addAll(element.indices());
        elements.words(
                        element.kind() == SystemValue.ARBITRARY ? string(element.name()) : 0,
                        Collections.indexOfSubList(indices, element.indices()))
                .bytes(
                        element.rows(),
                        Math.max(0, element.register()),
                        element.columns() | (element.isPacked() ? PACKED | element.column() << 4 : 0),
                        element.kind().code())
                .bytes(SignaturePart.typeOf(element), element.interpolation().code(), element.indexed(), 0);
    }

    private void write(ResourceTable.Row resource) {
        ResourceKind kind = resource.kind().orElse(ResourceKind.TYPED_BUFFER);
        int shape = kind == ResourceKind.STRUCTURED_BUFFER
                ? 2
                : kind == ResourceKind.RAW_BUFFER || kind == ResourceKind.ACCELERATION_STRUCTURE ? 1 : 0;
        int type = switch (resource.resourceClass()) {
            case SAMPLER -> 1;
            case CBUFFER -> 2;
            case SRV -> 3 + shape;
            case UAV -> 6 + shape + (resource.hasCounter() ? 1 : 0);
        };
        part.words(
                type,
                resource.space(),
                resource.first(),
                resource.last(),
                kind.code(),
                resource.hasWideAtomics() ? 1 : 0);
    }

    /** The metadata ends with the last input component, and the part with its register. */
    private void writeDependencies() {
        List<Integer> state = Dependencies.read(module);
        int maskWords = (Signatures.registers(signatures.outputs()) + 7) / 8;
        int masks = 4 * Signatures.registers(signatures.inputs()) + (usesViewId() ? 1 : 0);
        for (int i = 0; i < masks * maskWords; i++) part.words(i + 2 < state.size() ? state.get(i + 2) : 0);
    }
}
