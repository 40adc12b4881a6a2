package dev.lowerscope.dxil.profile;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function that the pipeline can start.
 *
 * @param threads the thread-group size, or nothing
 * @param waveSize the least, greatest and preferred wave size, as far as given
 */
public record EntryPoint(Function function, @Nullable ShaderStage stage, List<Long> threads, List<Long> waveSize) {
    /** The tags in the property list of an entry's metadata. */
    public static final int FLAGS_TAG = 0;

    public static final int THREADS_TAG = 4;
    public static final int STAGE_TAG = 8;
    public static final int MESH_TAG = 9;
    public static final int AMPLIFICATION_TAG = 10;
    public static final int WAVE_SIZE_TAG = 11;
    public static final int WAVE_RANGE_TAG = 23;

    /** From {@code !dx.entryPoints} once the module has it, else from the attributes that clang writes. */
    public static List<EntryPoint> of(IrModule module) {
        List<MetadataNode> records = module.metadata("dx.entryPoints");
        if (records.isEmpty())
            return Shader.entries(module).stream().map(EntryPoint::marked).toList();
        List<EntryPoint> entries = new ArrayList<>();
        for (MetadataNode record : records) {
            if (!(record.value(0) instanceof Function function)) continue;
            List<Long> kind = property(record, STAGE_TAG);
            ShaderStage stage =
                    kind.isEmpty() ? Profile.of(module).stage() : ShaderStage.first(each -> each.kind() == kind.get(0));
            List<Long> range = property(record, WAVE_RANGE_TAG);
            List<Long> waveSize = range.isEmpty() ? property(record, WAVE_SIZE_TAG) : range;
            entries.add(new EntryPoint(function, stage, property(record, threadsTag(stage)), waveSize));
        }
        return entries;
    }

    /** The tag under which a stage has its thread-group size. */
    public static int threadsTag(@Nullable ShaderStage stage) {
        return stage == ShaderStage.MESH
                ? MESH_TAG
                : stage == ShaderStage.AMPLIFICATION ? AMPLIFICATION_TAG : THREADS_TAG;
    }

    private static EntryPoint marked(Function function) {
        Shader shader = new Shader(function);
        return new EntryPoint(function, ShaderStage.named(shader.stage()), shader.groupSize(), shader.waveSize());
    }

    /** The number or numbers under a tag of an entry's metadata record, or in the list that they start with; none if the tag is absent. */
    public static List<Long> property(MetadataNode record, int tag) {
        MetadataNode properties = record.node(4);
        for (int i = 0; properties != null && i + 1 < properties.operands().size(); i += 2) {
            if (properties.number(i, -1) != tag) continue;
            MetadataNode value = properties.node(i + 1);
            MetadataNode list = value == null ? null : requireNonNullElse(value.node(0), value);
            return list == null
                    ? List.of(properties.number(i + 1, 0))
                    : IntStream.range(0, list.operands().size())
                            .mapToObj(at -> list.number(at, 0))
                            .toList();
        }
        return List.of();
    }
}
