package dev.lowerscope.dxil.metadata;

import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.signature.Dependencies;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.dxil.signature.StageAccess;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The pass {@code dxil-entry-state}: completes the entry point's record with what only the finished code tells. */
public final class EntryState {
    private static final String RULE = "entry point record";
    private static final int SIGNATURES = 2;
    private static final int PROPERTIES = 4;

    private EntryState() {}

    public static long flagsOf(IrModule module) {
        return module.metadata("dx.entryPoints").stream()
                .flatMap(record -> EntryPoint.property(record, EntryPoint.FLAGS_TAG).stream())
                .reduce(0L, (a, b) -> a | b);
    }

    /** Whether the finished record says that a 16-bit type is just that, and not a least precision. */
    public static boolean hasExactShorts(IrModule module) {
        return ShaderFlag.NATIVE_LOW_PRECISION.isIn(flagsOf(module));
    }

    public static void run(PassContext context) {
        IrModule module = context.module();
        Tuples tuples = new Tuples(context);
        for (MetadataNode record : module.metadata("dx.entryPoints")) {
            Span span = record.origin().span();
            context.attempt(span, () -> {
                Signatures signatures = Signatures.of(module);
                List<Metadata> fields = new ArrayList<>(IntStream.rangeClosed(0, PROPERTIES)
                        .mapToObj(record::get)
                        .toList());
                if (record.node(SIGNATURES) == null) fields.set(SIGNATURES, complete(context, tuples, signatures));
                List<Metadata> properties = EntryRecords.flagProperty(FlagAnalysis.ofFinished(module, signatures));
                MetadataNode old = record.node(PROPERTIES);
                for (int i = 0; old != null && i < old.operands().size(); i += 2) {
                    if (old.number(i, -1) != EntryPoint.FLAGS_TAG)
                        properties.addAll(List.of(old.get(i), old.get(i + 1)));
                }
                fields.set(PROPERTIES, properties.isEmpty() ? Metadata.NULL : tuples.of(span, RULE, properties));
                module.setMetadata(
                        "dx.entryPoints", List.of(tuples.of(span, RULE, fields)), context.origin(Span.NONE, RULE));
            });
        }
        module.namedMetadata().remove(Signatures.PENDING);
    }

    private static Metadata complete(PassContext context, Tuples tuples, Signatures declared) {
        List<StageAccess> accesses = StageAccess.in(context.module());
        Signatures signatures = declared.touchedBy(accesses);
        if (signatures.isEmpty()) return Metadata.NULL;
        List<ConstantInt> words = Dependencies.of(signatures, accesses).stream()
                .map(ConstantInt::i32)
                .toList();
        Metadata state = new Metadata.OfValue(new Aggregate(new ArrayType(IntType.I32, words.size()), words));
        String rule = "dependencies of outputs";
        context.module()
                .setMetadata(
                        Dependencies.METADATA,
                        List.of(tuples.of(Span.NONE, rule, List.of(state))),
                        context.origin(Span.NONE, rule));
        return signatures.write(tuples);
    }
}
