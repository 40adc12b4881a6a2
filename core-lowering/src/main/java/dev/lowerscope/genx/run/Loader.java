package dev.lowerscope.genx.run;

import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.VisaData;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Gives the functions and the variables of a vISA listing their addresses. */
final class Loader {
    private final Map<String, Supplier<Code>> functions = new LinkedHashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();

    Loader(List<VisaData> data) {
        for (VisaData each : data) {
            Supplier<Code> fill = () -> Coder.initializer(GenxDialect.GENX, (code, start) -> fill(code, start, each));
            // A narrow atomic touches all of its dword.
            long size = DataLayout.alignUp(each.size(), Integer.BYTES);
            variables.put(
                    each.name(),
                    new Variable(each.name(), size, Variable.Owner.PROGRAM, true, Code.lazily(each, fill)));
        }
    }

    void define(String function, Supplier<Code> body) {
        functions.put(function, body);
    }

    private void fill(Coder code, Reg start, VisaData data) {
        for (int at = 0; at < data.bytes().limit(); at++) {
            int value = Byte.toUnsignedInt(data.bytes().get(at));
            if (value != 0)
                code.store(Layout.packed(IntType.I8), code.advance(start, at), code.constant(IntType.I8, value));
        }
        for (VisaData.Relocation each : data.relocations()) {
            Reg address = code.add(addressOf(code, each.target()), code.constant(IntType.I64, each.addend()));
            IntType type = new IntType(Byte.SIZE * each.bytes());
            code.store(Layout.packed(type), code.advance(start, each.offset()), code.resize(address, type, false));
        }
    }

    /**
     * A function's address is its place among those of the listing, from 1 on, and 0 if the listing lacks it. A variable that the
     * listing lacks is the host's buffer of that name.
     */
    Reg addressOf(Coder code, Operand target) {
        if (target instanceof Operand.Callee callee)
            return code.constant(IntType.I64, List.copyOf(functions.keySet()).indexOf(callee.name()) + 1);
        String name = ((Operand.Symbol) target).name();
        Variable own = variables.get(name);
        return own != null ? code.addressOf(IntType.I64, own) : code.startOf(IntType.I64, code.namedBuffer(name));
    }

    void call(Coder code, Reg address) {
        List<Supplier<Code>> bodies = List.copyOf(functions.values());
        code.emit(f -> {
            long number = f.decisive(address.slot(0), "a call");
            if (number == 0) throw Rejection.unsupported("cannot run a function that has no body");
            if (number < 0 || number > bodies.size())
                throw new Rejection(RunKind.OUT_OF_BOUNDS, "this calls an address where no function lies");
            f.thread.call(bodies.get((int) number - 1).get(), Reg.VOID);
        });
    }
}
