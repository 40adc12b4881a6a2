package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.FloatNotation;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The pass {@code dxil-prepare}: drops the attributes and spellings that LLVM 3.7 does not know, and the types that nothing uses now. */
public final class Preparation {
    private static final Set<String> KEPT = Set.copyOf(Words.split("""
            align alignstack alwaysinline argmemonly builtin byval cold convergent dereferenceable dereferenceable_or_null
            inalloca inlinehint inreg jumptable memory minsize naked nest noalias nobuiltin noduplicate noimplicitfloat
            noinline nonlazybind nonnull noredzone noreturn nounwind optnone optsize readnone readonly returned
            returns_twice safestack sanitize_address sanitize_memory sanitize_thread signext sret ssp sspreq sspstrong
            uwtable zeroext fp32-denorm-mode waveops-include-helper-lanes
            """, "\\s"));

    private Preparation() {}

    public static void run(PassContext context) {
        IrModule module = context.module();
        // Validator version 0.0 marks a module that will not be validated.
        boolean experimental =
                Profile.validator(module).filter(new Version(0, 0)::equals).isPresent();
        Predicate<Attribute> known = attribute ->
                (KEPT.contains(attribute.name()) && !attribute.toString().contains("target_mem"))
                        || (experimental && attribute.name().startsWith("exp-"));
        for (Function function : module.functions()) {
            if (function.isDeclaration() && !function.isUsed() && function.isIntrinsic()) module.remove(function);
            else function.setAttributes(function.attributes().keeping(known));
        }
        IdentityHashMap<AttributeList, AttributeList> reduced = new IdentityHashMap<>();
        for (Instruction call : module.instructions(Opcode.CALL, Opcode.INVOKE, Opcode.CALLBR)) {
            AttributeList all = call.callSite().attributes();
            AttributeList kept = reduced.computeIfAbsent(all, unused -> all.keeping(known));
            if (!kept.equals(all)) call.setDetail(call.callSite().withAttributes(kept));
        }
        DeadCode.removeUnusedStructs(module);
        dropSpellingsOfLlvm23(context);
    }

    /** Tools that read DXIL are older. The layout's word on vectors can go once no address depends on it. */
    private static void dropSpellingsOfLlvm23(PassContext context) {
        IrModule module = context.module();
        module.setFloatNotation(FloatNotation.CLASSIC);
        module.instructions(Opcode.SITOFP, Opcode.UITOFP).forEach(cast -> cast.keepFlags(flag -> !flag.isFastMath()));
        List<String> entries = new ArrayList<>(Words.split(module.get(IrModule.Header.DATA_LAYOUT), "-"));
        if (!entries.remove("ve")) return;
        Stream<Type> laidOut = Stream.concat(
                module.variables().stream().filter(Value::isUsed).map(GlobalVariable::valueType),
                module.instructions(Opcode.ALLOCA, Opcode.GETELEMENTPTR).stream()
                        .map(place ->
                                place.is(Opcode.ALLOCA) ? place.allocation().allocated() : place.sourceType()));
        if (laidOut.noneMatch(Preparation::holdsVector))
            context.setLayout(String.join("-", entries), "no vectors in memory");
    }

    private static boolean holdsVector(Type type) {
        return type.holds(Type::isVector);
    }
}
