package dev.lowerscope.dxil.metadata;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The pass {@code dxil-translate-metadata}: writes DXIL's metadata, and drops what its validator would refuse. */
public final class MetadataWriter {
    public static final String BRANCH_HINTS = "dx.controlflow.hints";
    public static final String PRECISE = "dx.precise";
    private static final Set<String> KEPT_NAMES = Set.of(
            "llvm.ident", "llvm.module.flags", "llvm.dbg.cu", "dx.valver", "dx.rootSignature", Signatures.PENDING);
    private static final Set<String> KEPT_ATTACHMENTS =
            Set.of("dbg", "range", "alias.scope", "noalias", "dx.nonuniform", PRECISE, BRANCH_HINTS);
    private static final Set<String> LOOP_HINTS =
            Set.of("llvm.loop.unroll.count", "llvm.loop.unroll.disable", "llvm.loop.unroll.full");

    private static final int WARNING_BEHAVIOUR = 2;
    private static final int LAST_FLAG_BEHAVIOUR = 6;

    private final PassContext context;
    private final IrModule module;
    private final Tuples tuples;
    private final Map<MetadataNode, MetadataNode> loops = new HashMap<>();

    private MetadataWriter(PassContext context) {
        this.context = context;
        this.module = context.module();
        this.tuples = new Tuples(context);
    }

    public static void run(PassContext context, DxilOps ops) {
        MetadataWriter pass = new MetadataWriter(context);
        pass.writeNamed(ops);
        context.forEachInstruction(instruction -> {
            List<Metadata.Attachment> all = instruction.attachments();
            if (all.size() > 1 || (all.size() == 1 && !all.get(0).kind().equals(PRECISE)))
                instruction.setAttachments(all.stream().flatMap(pass::translate).toList());
        });
    }

    private void writeNamed(DxilOps ops) {
        Profile profile = Profile.of(module);
        Span triple = module.spanOf(IrModule.Header.TRIPLE);
        module.namedMetadata().keySet().retainAll(KEPT_NAMES);
        module.looseMetadata().clear();
        module.metadata("llvm.module.flags").forEach(MetadataWriter::downgrade);
        List<Resources.Resource> resources = Resources.of(context);
        MetadataNode table = resources.isEmpty() ? null : new ResourceRecords(context, tuples).table(resources);
        List<MetadataNode> entries = new EntryRecords(context, tuples, profile, table == null ? Metadata.NULL : table)
                .all(new FlagAnalysis(module, ops, resources));

        String stage = requireNonNullElse(profile.stage(), ShaderStage.LIBRARY).profile();
        Version model = profile.model();
        List<Metadata> fields =
                List.of(new Metadata.Text(stage), Metadata.i32(model.major()), Metadata.i32(model.minor()));
        set("dx.shaderModel", triple, List.of(tuples.of(triple, "shader model", fields)));
        Version dxil = profile.dxilVersion();
        MetadataNode version = tuples.ofNumbers(triple, "DXIL version", List.of(dxil.major(), dxil.minor()));
        set("dx.version", triple, List.of(version));
        if (table != null) set("dx.resources", Span.NONE, List.of(table));
        set("dx.entryPoints", Span.NONE, entries);
    }

    /** LLVM 3.7 has no flags that linking merges by Max or Min. They become Warning, as in LLVM. */
    private static void downgrade(MetadataNode flag) {
        if (flag.number(0, 0) <= LAST_FLAG_BEHAVIOUR) return;
        List<Metadata> operands = new ArrayList<>(flag.operands());
        operands.set(0, Metadata.i32(WARNING_BEHAVIOUR));
        flag.define(flag.kind(), flag.labels(), operands);
    }

    private void set(String name, Span span, List<MetadataNode> nodes) {
        module.setMetadata(name, nodes, context.origin(span, name));
    }

    private Stream<Metadata.Attachment> translate(Metadata.Attachment attachment) {
        MetadataNode node = attachment.node();
        return switch (attachment.kind()) {
            case "hlsl.controlflow.hint" -> {
                List<Metadata> hint = List.of(new Metadata.Text(BRANCH_HINTS), node.get(1));
                yield Stream.of(new Metadata.Attachment(
                        BRANCH_HINTS, tuples.of(node.origin().span(), "branch hint", hint)));
            }
            case "llvm.loop" ->
                Stream.of(new Metadata.Attachment(
                        attachment.kind(), loops.computeIfAbsent(node, this::withUnrollHintsOnly)));
            default -> Stream.of(attachment).filter(kept -> KEPT_ATTACHMENTS.contains(kept.kind()));
        };
    }

    private MetadataNode withUnrollHintsOnly(MetadataNode loop) {
        MetadataNode fresh =
                MetadataNode.tuple(List.of(), context.origin(loop.origin().span(), "loop hint"));
        fresh.setDistinct(true);
        Stream<MetadataNode> hints = loop.nodes().stream().filter(hint -> LOOP_HINTS.contains(hint.text(0)));
        fresh.define("", List.of(), Stream.concat(Stream.of(fresh), hints).toList());
        return fresh;
    }
}
