package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.VisaData;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Pointer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names under which the loader finds addresses, and the variables that it must fill. */
final class DataSection {
    private final Symbols symbols;
    private final DataLayout layout;
    private final Map<GlobalVariable, Operand.Symbol> names = new HashMap<>();
    private final List<GlobalVariable> defined = new ArrayList<>();

    DataSection(Symbols symbols, DataLayout layout) {
        this.symbols = symbols;
        this.layout = layout;
    }

    Operand addressOf(Global global) {
        if (global instanceof Function function) return new Operand.Callee(symbols.nameOf(function), true);
        if (!(global instanceof GlobalVariable variable)) throw refusal(global, "it is no variable");
        return names.computeIfAbsent(variable, this::name);
    }

    private Operand.Symbol name(GlobalVariable variable) {
        if (!isLoaded(variable))
            throw refusal(
                    variable,
                    "only the instructions of a kernel, and of the functions that can be inlined into it, may name a private or a local variable");
        boolean spelled = Symbols.canSpell(variable.label());
        if (!spelled && !variable.linkage().isLocal()) throw refusal(variable, "vISA cannot spell its name");
        if (!variable.isDeclaration()) defined.add(variable);
        return new Operand.Symbol(spelled ? variable.label() : Code.symbol(variable) + "_G" + names.size());
    }

    static boolean isExported(GlobalVariable variable) {
        return !variable.linkage().isLocal()
                && isLoaded(variable)
                && Symbols.canSpell(variable.label())
                && !variable.label().startsWith("llvm.");
    }

    private static boolean isLoaded(GlobalVariable variable) {
        return !AddressSpaces.isLocal(variable.type()) && !AddressSpaces.isPrivate(variable);
    }

    private static Rejection refusal(Global global, String hint) {
        return Rejection.unsupported("cannot take the address of " + global.label(), hint);
    }

    /** The variables that have been named so far or that the host can name, and those that their first values name. */
    List<VisaData> contents(PassContext pass) {
        pass.module().variables().stream().filter(DataSection::isExported).forEach(this::addressOf);
        List<VisaData> all = new ArrayList<>();
        for (int i = 0; i < defined.size(); i++) {
            GlobalVariable variable = defined.get(i);
            pass.attempt(variable.span(), () -> all.add(contents(variable)));
        }
        return all;
    }

    private VisaData contents(GlobalVariable variable) {
        Initializers.Image image = Initializers.image(requireNonNull(variable.initializer()), layout);
        List<VisaData.Relocation> relocations = new ArrayList<>();
        image.addresses().forEach((offset, address) -> relocations.add(relocation(offset, address)));
        return new VisaData(
                requireNonNull(names.get(variable)).name(),
                variable.isConstant(),
                layout.size(variable.valueType()),
                Math.max(variable.alignment(), layout.alignment(variable.valueType())),
                ByteBuffer.wrap(image.bits().toByteArray()).asReadOnlyBuffer(),
                relocations,
                variable.origin());
    }

    private VisaData.Relocation relocation(long offset, Value address) {
        Value pointer = address instanceof ConstantExpr cast && cast.is(Opcode.PTRTOINT) ? cast.operand(0) : address;
        Pointer place = Pointer.of(pointer, layout).inOwnSpace(layout);
        int bytes = (int) layout.storeSize(address.type());
        if (!(place.base() instanceof Global target)
                || !place.offset().isConstant()
                || (bytes != Long.BYTES && bytes != Integer.BYTES))
            throw Rejection.unsupported(
                    "the loader cannot compute this first value",
                    "it can fill in numbers, and addresses of 32 or 64 bits plus a number");
        return new VisaData.Relocation(
                offset, bytes, addressOf(target), place.offset().constant());
    }
}
