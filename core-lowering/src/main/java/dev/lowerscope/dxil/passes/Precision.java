package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.metadata.MetadataWriter;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.attribute.DenormalMode;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.expand.ConstrainedCall;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.SpecialValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pass {@code dxil-precision}: says in DXIL's terms what the source demands of its arithmetic. */
public final class Precision {
    private static final String DENORMALS = "fp32-denorm-mode";

    private Precision() {}

    public static void run(PassContext context, DxilOps ops) {
        // These go first, since what they leave must be guarded and marked like any other call.
        Expander strict = new Expander(context, call -> !isStrict(call) || ops.ruleFor(call.intrinsic()) != null);
        context.forEach(context.module().calls(Function::isIntrinsic), strict::expand);
        SpecialValues.widenDomains(context);
        SpecialValues.orderZeros(context);
        markPrecise(context);
        makeShortsExact(context);
        Version model = Profile.of(context.module()).model();
        for (Function function : context.module().definitions())
            context.attempt(function.span(), () -> translateDenormals(function, model));
    }

    private static boolean isStrict(Instruction call) {
        return ConstrainedCall.is(call) || call.calls("llvm.arithmetic.fence");
    }

    /**
     * Without the flag, DXIL's 16-bit types only name a least precision. An {@code i16} that the optimizer has made is widened
     * later, so that the device need not have the type. One that the shader shares with others cannot be.
     */
    private static void makeShortsExact(PassContext context) {
        IrModule module = context.module();
        if (Memory.hasExactShorts(module) || !Profile.of(module).model().atLeast(6, 2)) return;
        boolean needed = module.definitions().stream()
                        .anyMatch(function -> function.mayMention(type -> type.scalar() == FloatType.HALF))
                || module.functions().stream()
                        .filter(Precision::isInterface)
                        .anyMatch(function -> holdsShorts(function.signature()));
        if (needed) Profile.setFlag(module, Memory.EXACT_SHORTS, context.origin(Span.NONE, "exact 16-bit types"));
    }

    private static boolean isInterface(Function function) {
        return function.intrinsic().isEmpty() || function.intrinsic().startsWith("llvm.dx.");
    }

    private static boolean holdsShorts(Type type) {
        return type.holds(part -> part.equals(IntType.I16)
                || part == FloatType.HALF
                || (!part.isPointer()
                        && !part.isAggregate()
                        && part.parts().stream().anyMatch(Precision::holdsShorts)));
    }

    /** An instruction is precise unless it has fast-math flags, but the call of an operation only if it is marked so. */
    private static void markPrecise(PassContext context) {
        MetadataNode mark = MetadataNode.tuple(List.of(Metadata.i32(1)), context.origin(Span.NONE, "no fast math"));
        for (Instruction call : context.module().calls(Precision::isArithmetic)) {
            if (!call.has(Flag.FAST) && !call.has(Flag.REASSOC) && markOf(call) == null) attach(call, mark);
        }
    }

    private static boolean isArithmetic(Function callee) {
        return callee.signature().result().scalar().isFloat()
                && callee.isIntrinsic()
                && callee.signature().parameters().stream()
                        .anyMatch(type -> type.scalar().isFloat());
    }

    private static @Nullable MetadataNode markOf(Instruction call) {
        return Metadata.Attachment.find(call.attachments(), MetadataWriter.PRECISE);
    }

    private static void attach(Instruction call, MetadataNode mark) {
        List<Metadata.Attachment> all = new ArrayList<>(call.attachments());
        all.add(new Metadata.Attachment(MetadataWriter.PRECISE, mark));
        call.setAttachments(all);
    }

    /** Marks a call that stands for a marked one. */
    static void handOnMark(Instruction call, Instruction made) {
        MetadataNode mark = markOf(call);
        if (mark == null || !made.isCall() || !made.scalarType().isFloat()) return;
        if (call.attachments().size() == 1 && made.attachments().isEmpty()) made.setAttachments(call.attachments());
        else attach(made, mark);
    }

    private static void translateDenormals(Function function, Version model) {
        AttributeSet attributes = function.attributes().function();
        if (flushes(DenormalMode.ofOthers(attributes))
                && function.mayMention(type -> type.scalar() instanceof FloatType real && real != FloatType.FLOAT))
            throw Rejection.unsupported("DXIL cannot flush the denormals of half and double");
        DenormalMode single = DenormalMode.ofFloat(attributes);
        if (single == null || single.operands().equals("dynamic") || attributes.has(DENORMALS)) return;
        boolean flush = flushes(single);
        if (flush && !single.toString().equals("preserve-sign"))
            throw Rejection.unsupported(
                    "DXIL has no denormal mode " + single, "it keeps denormals, or flushes them and keeps the sign");
        if (!model.atLeast(6, 2)) throw Profile.needs("a denormal mode", new Version(6, 2));
        Attribute mode = Attribute.quoted(DENORMALS, flush ? "ftz" : "preserve");
        function.setAttributes(function.attributes().withFunction(attributes.plus(new AttributeSet(List.of(mode)))));
    }

    /** Only the flushing of operands is a duty. That of results is a permission. */
    private static boolean flushes(@Nullable DenormalMode mode) {
        return mode != null && Set.of("preserve-sign", "positive-zero").contains(mode.operands());
    }
}
