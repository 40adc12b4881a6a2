package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lists of {@code !alias.scope} and {@code !noalias}, as {@code SPV_INTEL_memory_access_aliasing} declares them. */
final class AliasScopes {
    private final Assembler out;
    private final Map<MetadataNode, Op> domains = new HashMap<>();
    private final Map<MetadataNode, Op> scopes = new HashMap<>();
    private final Map<MetadataNode, Op> lists = new HashMap<>();

    AliasScopes(Assembler out) {
        this.out = out;
    }

    /** The bits of a {@code MemoryAccess} for an instruction's lists, in their order, each with its operand. */
    Map<Entry, Op> of(Instruction access) {
        if (access.attachments().isEmpty()) return Map.of();
        Map<Entry, Op> found = new LinkedHashMap<>();
        for (String kind : List.of("alias.scope", "noalias")) {
            MetadataNode list = Metadata.Attachment.find(access.attachments(), kind);
            Entry bit = out.grammar()
                    .get("MemoryAccess", kind.equals("noalias") ? "NoAliasINTELMask" : "AliasScopeINTELMask");
            if (list != null && !list.nodes().isEmpty() && out.takesHint(bit, "!" + kind))
                found.put(
                        bit,
                        lists.computeIfAbsent(
                                list,
                                unused -> out.declare(
                                        Spv.OpAliasScopeListDeclINTEL,
                                        list.nodes().stream().map(this::scope).toList())));
        }
        return found;
    }

    private Op scope(MetadataNode scope) {
        Op domain = domains.computeIfAbsent(
                requireNonNullElse(scope.node(1), scope), unused -> out.declare(Spv.OpAliasDomainDeclINTEL, List.of()));
        return scopes.computeIfAbsent(scope, unused -> out.declare(Spv.OpAliasScopeDeclINTEL, List.of(domain)));
    }
}
