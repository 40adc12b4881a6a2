package dev.lowerscope.dxil.metadata;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@code !dx.entryPoints}, and checks what it says. */
record EntryRecords(PassContext context, Tuples tuples, Profile profile, Metadata resources) {
    private static final String RULE = "entry point record";
    private static final int MAX_THREADS = 1024;
    private static final int MAX_THREADS_IN_Z = 64;
    private static final int MAX_MESH_THREADS = 128;

    /** A library's first record is for the whole module, and holds the flags of all its functions. */
    List<MetadataNode> all(FlagAnalysis flags) {
        IrModule module = context.module();
        List<MetadataNode> records = new ArrayList<>();
        if (profile.isLibrary()) records.add(record(null, Span.NONE, flagProperty(flags.maskOf(module.definitions()))));
        List<EntryPoint> entries = EntryPoint.of(module);
        for (EntryPoint entry : entries) {
            Span span = entry.function().span();
            context.attempt(span, () -> {
                if (!profile.isLibrary() && !entry.equals(entries.get(0)))
                    throw new Rejection(
                            DxilKind.ENTRY,
                            "Non-library shader: One and only one entry expected",
                            "use a library triple, or keep one function with \"hlsl.shader\"");
                List<Metadata> properties = flagProperty(
                        profile.isLibrary() ? 0 : flags.maskOf(new CallGraph(module).reachableFrom(entry.function())));
                addProperties(entry, span, properties);
                records.add(record(entry.function(), span, properties));
            });
        }
        if (entries.isEmpty() && !profile.isLibrary()) {
            String message = "this " + profile.stage() + " shader has no entry point";
            String remedy = "give one function the attribute \"hlsl.shader\"=\"" + profile.stage() + "\"";
            context.diagnostics().warn(DxilKind.ENTRY, module.spanOf(IrModule.Header.TRIPLE), message, remedy);
        }
        return records;
    }

    static List<Metadata> flagProperty(long mask) {
        if (mask == 0) return new ArrayList<>();
        return new ArrayList<>(
                List.of(Metadata.i32(EntryPoint.FLAGS_TAG), new Metadata.OfValue(ConstantInt.i64(mask))));
    }

    private void addProperties(EntryPoint entry, Span span, List<Metadata> properties) {
        ShaderStage stage = entry.stage();
        String name = entry.function().label();
        if (stage == null)
            throw new Rejection(
                    DxilKind.STAGE,
                    "entry '" + name + "' names a stage that does not exist",
                    "a stage is " + Words.either(List.of(ShaderStage.values())));
        if (!profile.isLibrary() && stage != profile.stage())
            throw new Rejection(
                    DxilKind.STAGE,
                    "Shader stage '" + stage.profile() + "' for entry '" + name
                            + "' different from specified target profile '" + profile.stage() + "'");
        if (profile.isLibrary() && stage != ShaderStage.LIBRARY)
            properties.addAll(List.of(Metadata.i32(EntryPoint.STAGE_TAG), Metadata.i32(stage.kind())));
        if (stage.hasThreadGroups()
                && (stage == ShaderStage.COMPUTE || !entry.threads().isEmpty())) {
            checkThreads(entry.threads(), stage == ShaderStage.COMPUTE ? MAX_THREADS : MAX_MESH_THREADS);
            properties.add(Metadata.i32(EntryPoint.threadsTag(stage)));
            properties.add(groupState(stage, tuples.ofNumbers(span, RULE, entry.threads()), span));
        }
        if (!entry.waveSize().isEmpty() && entry.waveSize().get(0) != 0)
            addWaveSize(entry.waveSize(), span, properties);
    }

    /**
     * The size comes first in the state of a mesh shader (vertices, primitives, topology and payload follow) and in that of an
     * amplification shader (payload). The rest is zero: no intrinsic emits a mesh or a payload.
     */
    private Metadata groupState(ShaderStage stage, MetadataNode size, Span span) {
        if (stage == ShaderStage.COMPUTE) return size;
        List<Metadata> state = new ArrayList<>(List.of(size));
        state.addAll(Collections.nCopies(stage == ShaderStage.MESH ? 4 : 1, Metadata.i32(0)));
        return tuples.of(span, RULE, state);
    }

    private static void checkThreads(List<Long> size, int limit) {
        if (size.size() != 3 || size.stream().anyMatch(extent -> extent < 1))
            throw new Rejection(
                    DxilKind.ENTRY,
                    "this entry point needs a thread-group size of three positive numbers",
                    "add an attribute such as \"hlsl.numthreads\"=\"8,8,1\"");
        if (size.get(2) > MAX_THREADS_IN_Z || (double) size.get(0) * size.get(1) * size.get(2) > limit)
            throw new Rejection(
                    DxilKind.ENTRY,
                    "the thread group is too large",
                    "it may have " + limit + " threads, and " + MAX_THREADS_IN_Z + " in z");
    }

    private void addWaveSize(List<Long> sizes, Span span, List<Metadata> properties) {
        if (sizes.size() != 3
                || sizes.stream().anyMatch(size -> size != 0 && (size < 4 || size > 128 || Long.bitCount(size) != 1)))
            throw new Rejection(
                    DxilKind.ENTRY,
                    "\"hlsl.wavesize\" takes a least, a greatest and a preferred size: each 0, or a power of two from 4 to 128");
        boolean range = profile.model().atLeast(6, 8);
        if (!range && sizes.get(1) != 0) throw Profile.needs("a range of wave sizes", new Version(6, 8));
        if (!profile.model().atLeast(6, 6)) throw Profile.needs("a wave size", new Version(6, 6));
        properties.addAll(List.of(
                Metadata.i32(range ? EntryPoint.WAVE_RANGE_TAG : EntryPoint.WAVE_SIZE_TAG),
                tuples.ofNumbers(span, RULE, range ? sizes : sizes.subList(0, 1))));
    }

    /** The third field is for signatures, which only a container gets. */
    private MetadataNode record(@Nullable Function function, Span span, List<Metadata> properties) {
        Metadata entry = function == null ? Metadata.NULL : new Metadata.OfValue(function);
        Metadata name = new Metadata.Text(function == null ? "" : function.derivedName(""));
        Metadata tagged = properties.isEmpty() ? Metadata.NULL : tuples.of(span, RULE, properties);
        return tuples.of(span, RULE, List.of(entry, name, Metadata.NULL, resources, tagged));
    }
}
