package dev.lowerscope.dxil.container;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.metadata.EntryState;
import dev.lowerscope.dxil.metadata.MetadataWriter;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.table.DxilOp;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.FloatNotation;
import dev.lowerscope.ir.metadata.DebugRecord;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.DeadCode;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pass {@code dxil-downgrade}: leaves what LLVM 3.7 can spell and the validator knows. Debug information and hints go, and an
 * undefined operand that the validator would refuse becomes zero, which is one of the values that it may have.
 */
public final class Downgrade {
    private static final Set<String> ATTRIBUTES = Words.set("noduplicate noreturn nounwind readnone readonly");
    private static final Set<String> ENTRY_ATTRIBUTES = Words.set("fp32-denorm-mode waveops-include-helper-lanes");
    private static final Map<String, String> MEMORY = Map.of("memory(none)", "readnone", "memory(read)", "readonly");
    private static final Set<Flag> FLOAT_FLAGS = EnumSet.of(Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.ARCP);

    private final PassContext context;
    private final IrModule module;
    private final DxilOps ops;
    private final Map<MetadataNode, MetadataNode> hints = new HashMap<>();

    private Downgrade(PassContext context, DxilOps ops) {
        this.context = context;
        this.module = context.module();
        this.ops = ops;
    }

    public static void run(PassContext context, DxilOps ops) {
        Downgrade pass = new Downgrade(context, ops);
        IrModule module = context.module();
        module.namedMetadata().keySet().removeIf(name -> !name.matches("llvm\\.ident|dx\\.(?!source).*"));
        module.looseMetadata().clear();
        module.definitions().forEach(DeadCode::removeUnreachableBlocks);
        context.forEachInstruction(instruction -> {
            if (DebugRecord.is(instruction) || DeadCode.isLifetimeMarker(instruction))
                DeadCode.eraseWithOperands(instruction);
        });
        context.forEachInstruction(pass::downgrade);
        TypedPointers.run(context);
        module.globals().forEach(pass::downgrade);
        DeadCode.removeUnusedStructs(module);
        pass.writeHeader();
    }

    private void writeHeader() {
        boolean exact = EntryState.hasExactShorts(module);
        module.header().remove(IrModule.Header.SOURCE_FILENAME);
        Stream.of(
                        IrModule.Section.OVERRIDDEN,
                        IrModule.Section.ASSEMBLY,
                        IrModule.Section.COMDATS,
                        IrModule.Section.SUMMARY)
                .forEach(section -> module.lines(section).clear());
        String small = exact ? "i8:8-i16:16-i32:32-i64:64-f16:16" : "i8:32-i16:32-i32:32-i64:64-f16:32";
        context.setLayout("e-m:e-p:32:32-i1:32-" + small + "-f32:32-f64:64-n8:16:32:64", "DXC's layout");
        context.set(IrModule.Header.TRIPLE, Profile.DXC_TRIPLE, "DXC's triple");
        module.setFloatNotation(FloatNotation.CLASSIC);
    }

    /** The record of a resource keeps only the type of its variable. */
    private void downgrade(Global global) {
        if (!global.isUsed()
                && (global instanceof GlobalVariable
                        || global.isDeclaration()
                        || global.linkage().isLocal())) {
            global.replaceAllUsesWith(Constant.undef(global.type()));
            module.remove(global);
            return;
        }
        global.qualifiers().clear();
        global.placement().clear();
        global.setAttachments(List.of());
        global.setAttributes(AttributeList.EMPTY.withFunction(attributesOf(global)));
        if (global instanceof Function function) function.setConvention("");
        if (global instanceof GlobalVariable variable && !variable.isDeclaration()) {
            variable.setLinkage(Linkage.INTERNAL);
            variable.setInitializer(
                    Memory.isGroupShared(variable)
                            ? Constant.undef(variable.valueType())
                            : spelled(variable.operand(0), false));
        }
    }

    private static AttributeSet attributesOf(Global global) {
        AttributeSet all = global.attributes().function();
        if (!global.isDeclaration()) return all.keeping(attribute -> ENTRY_ATTRIBUTES.contains(attribute.name()));
        return AttributeSet.of(all.all().stream()
                .map(Attribute::toString)
                .map(text -> MEMORY.getOrDefault(text, text))
                .filter(ATTRIBUTES::contains)
                .sorted()
                .toList());
    }

    private void downgrade(Instruction at) {
        at.setFlags(flagsOf(at));
        at.setAttachments(at.attachments().stream()
                .flatMap(attachment -> downgrade(at, attachment))
                .toList());
        if (at.isCall()) at.setDetail(new Detail.CallSite(at.callSite().type(), AttributeList.EMPTY));
        if (at.detail() instanceof Detail.Access access) {
            long alignment = at.is(Opcode.LOAD) || at.is(Opcode.STORE) ? access.alignment() : 0;
            at.setDetail(new Detail.Access(alignment, access.operation(), null, access.orderings()));
        }
        for (int i = 0; i < at.operandCount(); i++) {
            if (at.operand(i) instanceof Constant constant) at.setOperand(i, spelled(constant, mustBeDefined(at, i)));
        }
    }

    /** There {@code fast} includes all other freedoms, and without it an operation is precise. */
    private static Set<Flag> flagsOf(Instruction at) {
        Set<Flag> kept = EnumSet.noneOf(Flag.class);
        if (at.opcode().group() == Opcode.Group.FLOAT || at.is(Opcode.FCMP)) {
            if (at.has(Flag.FAST) || (at.has(Flag.REASSOC) && at.flags().containsAll(FLOAT_FLAGS)))
                return Set.of(Flag.FAST);
            kept.addAll(FLOAT_FLAGS);
        }
        if (at.opcode().group() == Opcode.Group.INTEGER) kept.addAll(List.of(Flag.NUW, Flag.NSW, Flag.EXACT));
        kept.addAll(List.of(Flag.INBOUNDS, Flag.VOLATILE, Flag.ATOMIC));
        kept.retainAll(at.flags());
        return kept;
    }

    private Stream<Metadata.Attachment> downgrade(Instruction at, Metadata.Attachment attachment) {
        MetadataNode node = attachment.node();
        boolean hint = at.opcode().isTerminator()
                && (attachment.kind().equals(MetadataWriter.BRANCH_HINTS)
                        || attachment.kind().equals("llvm.loop"));
        if (!hint) return Stream.of(attachment).filter(kept -> kept.kind().equals(MetadataWriter.PRECISE));
        // A hint starts with itself, and a loop has only one.
        return Stream.of(new Metadata.Attachment(attachment.kind(), hints.computeIfAbsent(node, unused -> {
            MetadataNode fresh =
                    MetadataNode.tuple(List.of(), context.origin(node.origin().span(), "hint"));
            Stream<Metadata> rest = node.operands().stream().filter(operand -> operand != node);
            fresh.define(
                    "",
                    List.of(),
                    Stream.concat(
                                    Stream.of(fresh),
                                    attachment.kind().equals(MetadataWriter.BRANCH_HINTS) ? rest : rest.limit(1))
                            .toList());
            fresh.setDistinct(true);
            return fresh;
        })));
    }

    /** An operation has {@code undef} for what it does not use, and poison only from the source. */
    private boolean mustBeDefined(Instruction at, int index) {
        return switch (at.opcode()) {
            case PHI -> false;
            case STORE, INSERTELEMENT -> index != 0;
            case SHUFFLEVECTOR -> index != 1;
            case CALL ->
                Blank.isPoison(at.operand(index)) || !Blank.isUndefined(at.operand(index)) || isStored(at, index);
            default -> true;
        };
    }

    private boolean isStored(Instruction call, int index) {
        DxilOp op = ops.calledBy(call);
        if (op == null || index == 0) return false;
        List<String> names =
                op.signature().parameters().stream().map(DxilOp.Parameter::name).toList();
        String name = names.get(index - 1);
        if (!name.matches("value\\d?")) return false;
        return !names.contains("mask")
                || (call.operand(names.indexOf("mask") + 1).asIndex() >> (index - 1 - names.indexOf("value0")) & 1)
                        != 0;
    }

    private static Value spelled(Value value, boolean defined) {
        if (Blank.isUndefined(value))
            return defined && !value.type().isPointer() ? Constant.zero(value.type()) : Constant.undef(value.type());
        if (!(value instanceof Aggregate whole)) return value;
        List<Value> members = IntStream.range(0, (int) whole.type().memberCount())
                .mapToObj(i -> spelled(whole.member(i), defined))
                .toList();
        return members.equals(whole.operands()) && !whole.isSplat() ? whole : new Aggregate(whole.type(), members);
    }
}
