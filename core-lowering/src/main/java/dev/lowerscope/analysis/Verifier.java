package dev.lowerscope.analysis;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Checks that a module that parsed is valid IR: types, operands, terminators, phis, dominance, and the signatures of the
 * intrinsics in {@link Intrinsics}. It checks the form of attributes, and of metadata only flags and {@code !tbaa}.
 */
public final class Verifier {
    private static final int MANY_FUNCTIONS = 100;
    private static final Set<String> LANE_BY_LANE = Set.of(
            "sitofp", "uitofp", "fptosi", "fptoui", "sat", "lrint", "llrint", "lround", "llround", "scmp", "ucmp");

    /**
     * What the verifier has found, besides its diagnostics.
     *
     * @param sound whether passes can work on the module. They can in spite of an error among the {@link Unknowns}.
     * @param misfits the intrinsics that have a name that we know and a type that we don't
     */
    public record Verdict(boolean sound, Set<Function> misfits) {}

    private final IrModule module;
    private final Diagnostics diagnostics;
    private final Map<Function, Optional<Intrinsic>> signatures = new HashMap<>();
    private final Unknowns unknowns = new Unknowns();
    private final Set<Function> misfits = new HashSet<>();
    private final AttributeRules attributes;
    private final MetadataRules metadata = new MetadataRules();

    private Verifier(IrModule module, Diagnostics diagnostics) {
        this.module = module;
        this.diagnostics = diagnostics;
        this.attributes = new AttributeRules(module, unknowns);
    }

    public static Verdict verify(IrModule module, Diagnostics diagnostics) {
        int earlierErrors = diagnostics.errorCount();
        Verifier verifier = new Verifier(module, diagnostics);
        module.globals().forEach(verifier::global);
        verifier.bodies(module.definitions());
        verifier.header();
        boolean sound = diagnostics.errorCount() == earlierErrors;
        verifier.unknowns.reportTo(diagnostics);
        return new Verdict(sound, verifier.misfits);
    }

    /** Another core checks the second half of a large module. If it finds a fault, that half is done again here, to report it. */
    private void bodies(List<Function> functions) {
        if (functions.size() < MANY_FUNCTIONS) {
            functions.forEach(this::body);
            return;
        }
        List<Function> rest = functions.subList(functions.size() / 2, functions.size());
        CompletableFuture<Boolean> sound = CompletableFuture.supplyAsync(() -> areSound(rest));
        functions.subList(0, functions.size() / 2).forEach(this::body);
        if (!sound.exceptionally(failure -> false).join()) rest.forEach(this::body);
    }

    private boolean areSound(List<Function> functions) {
        Verifier other = new Verifier(module, new Diagnostics());
        functions.forEach(other::body);
        return other.diagnostics.list().isEmpty() && other.unknowns.isEmpty();
    }

    private void header() {
        Span layout = module.spanOf(IrModule.Header.DATA_LAYOUT);
        for (String entry : new DataLayout(module.get(IrModule.Header.DATA_LAYOUT)).unknownEntries())
            unknowns.harmful("data layout entry '" + Spelling.readable(entry) + "'", layout, "sizes and offsets");
        Set<String> flags = new HashSet<>();
        for (MetadataNode flag : module.metadata("llvm.module.flags"))
            diagnostics.attempt(Span.NONE, () -> MetadataRules.checkFlag(flag, flags));
    }

    private void global(Global global) {
        diagnostics.attempt(global.span(), () -> {
            global.operands().forEach(Verifier::constant);
            if (global instanceof Function function) attributes.check(function);
            GlobalRules.check(global);
        });
    }

    private static void constant(Value value) {
        if (!(value instanceof Constant constant) || constant instanceof Global || constant.operandCount() == 0) return;
        if (constant instanceof ConstantExpr expression) TypeRules.checkPure(expression);
        constant.operands().forEach(Verifier::constant);
    }

    private void body(Function function) {
        Cancellation.check();
        for (Instruction instruction : function.instructions()) {
            try {
                for (int i = 0; i < instruction.operandCount(); i++) constant(instruction.operand(i));
                TypeRules.check(instruction);
                if (instruction.isCall()) attributes.check(instruction);
                for (Metadata.Attachment attachment : instruction.attachments()) {
                    if (attachment.kind().equals("tbaa")) metadata.checkAccessTag(attachment.node());
                }
                Function callee = instruction.calledFunction();
                if (callee != null && !callee.intrinsic().isEmpty()) intrinsicCall(instruction, callee);
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(instruction.span()));
            }
        }
        new FunctionVerifier(function, diagnostics).verify();
    }

    private void intrinsicCall(Instruction call, Function callee) {
        FunctionType type = call.callSite().type();
        if (!type.equals(callee.signature())) {
            throw new Rejection(
                    Kind.INTRINSIC,
                    "@" + callee.label() + " is declared as " + callee.signature() + ", but called as " + type);
        }
        List<Intrinsic> known = Intrinsics.signatures(callee.intrinsic());
        if (known.isEmpty()) return;
        Optional<Intrinsic> intrinsic = signatures.computeIfAbsent(
                callee,
                unused -> known.stream()
                        .filter(each -> each.match(type) != null && shapesFit(callee.intrinsic(), type))
                        .findFirst());
        if (intrinsic.isEmpty()) {
            String message = callee.intrinsic() + " cannot have type " + type;
            unknowns.error(
                    Kind.INTRINSIC,
                    call.span(),
                    message,
                    "its type is " + known.get(0).describe());
            misfits.add(callee);
            return;
        }
        for (int i = 0; i < type.parameters().size(); i++) {
            if (intrinsic.get().isImmediate(i)
                    && !(call.operand(i) instanceof ConstantInt || call.operand(i) instanceof ConstantFloat)) {
                throw new Rejection(
                        Kind.INTRINSIC,
                        "argument " + (i + 1) + " of " + callee.intrinsic() + " must be a literal constant");
            }
        }
        ConstrainedRules.check(call);
    }

    /** What the table's notation cannot say: how two overloaded types must relate. */
    private static boolean shapesFit(String intrinsic, FunctionType type) {
        if (type.parameters().isEmpty()) return true;
        Type from = type.parameters().get(0);
        Type to = type.result();
        String name = intrinsic.substring(intrinsic.lastIndexOf('.') + 1);
        if (LANE_BY_LANE.contains(name)) return from.lanes() == to.lanes() && from.isVector() == to.isVector();
        return switch (name) {
            case "memcpy", "memmove", "memset" -> type.parameters().get(2).isInteger();
            case "fpext" -> from.lanes() == to.lanes() && from.bits() < to.bits();
            case "fptrunc" -> from.lanes() == to.lanes() && from.bits() > to.bits();
            default -> true;
        };
    }
}
