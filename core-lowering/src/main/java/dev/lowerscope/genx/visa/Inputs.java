package dev.lowerscope.genx.visa;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where the host puts a kernel's arguments: after the thread's header and its local IDs, in the order of the OpenCL runtime. */
final class Inputs {
    /** The values that the host adds to the arguments, in the order of their places. */
    private static final Map<String, String> IMPLICIT = new TreeMap<>(Map.of(
            "llvm.genx.group.count",
            "GROUP_COUNT",
            "llvm.genx.local.id16",
            "LOCAL_ID",
            "llvm.genx.local.size",
            "LOCAL_SIZE"));

    /** A surface takes the room of an address, and so does the base of private memory. */
    private static final int ADDRESS_BYTES = 8;

    private record Line(String text, Origin origin) {}

    private final Variables variables;
    private final int registerBytes;
    private final Map<String, Variable> implicit = new HashMap<>();
    private final List<Line> lines = new ArrayList<>();
    private int next;

    Inputs(Variables variables, int registerBytes) {
        this.variables = variables;
        this.registerBytes = registerBytes;
        this.next = 2 * registerBytes;
    }

    /** Declares all that the functions of a kernel read, and returns the variables of its arguments. */
    Map<Value, Variable> declare(Kernel kernel, Collection<Function> functions) {
        Map<String, Instruction> calls = new HashMap<>();
        for (Function function : functions) {
            function.instructions().stream()
                    .filter(call -> IMPLICIT.containsKey(call.intrinsic()) && call.type() instanceof VectorType)
                    .forEach(call -> calls.putIfAbsent(call.intrinsic(), call));
        }
        IMPLICIT.forEach((intrinsic, name) -> {
            if (calls.containsKey(intrinsic)) declareImplicit(calls.get(intrinsic), name);
        });
        place(ADDRESS_BYTES, ADDRESS_BYTES);
        Map<Value, Variable> homes = new HashMap<>();
        Origin origin = kernel.function().origin();
        for (int i = 0; i < kernel.function().arguments().size(); i++) {
            Argument argument = kernel.function().arguments().get(i);
            if (Elements.isPredicate(argument.type()))
                throw new Rejection(
                        Kind.UNSUPPORTED, "a kernel cannot take " + argument.type(), "pass an integer, and compare it");
            Elements.require(argument.type());
            int size = Elements.totalBytes(argument.type());
            boolean state = kernel.role(i) != Kernel.Role.VALUE;
            int room = state ? ADDRESS_BYTES : size;
            int offset = kernel.offset(i) > 0
                    ? kernel.offset(i)
                    : place(room, state ? ADDRESS_BYTES : Elements.bytes(argument.type()));
            if (!state || argument.isUsed()) homes.put(argument, input(".input", argument.type(), offset, origin));
            else
                add(
                        ".input",
                        kernel.role(i) == Kernel.Role.SURFACE
                                ? variables.addSurface(origin)
                                : variables.addSampler(origin),
                        offset,
                        size,
                        origin);
        }
        return homes;
    }

    private void declareImplicit(Instruction call, String name) {
        Type type = call.type();
        int offset = name.equals("LOCAL_ID") ? registerBytes : place(Elements.totalBytes(type), Elements.bytes(type));
        implicit.put(call.intrinsic(), input(".implicit_" + name, type, offset, call.origin()));
    }

    /** An input that would cross into the next register starts there. */
    private int place(int bytes, int alignment) {
        int offset = (int) DataLayout.alignUp(next, bytes >= 16 ? 16 : alignment);
        if (offset % registerBytes + bytes > registerBytes) offset = (int) DataLayout.alignUp(offset, registerBytes);
        next = offset + bytes;
        return offset;
    }

    private Variable input(String directive, Type type, int offset, Origin origin) {
        Variable variable = variables.add(type, origin);
        variable.input = true;
        add(directive, variable.name, offset, variable.bytes(), origin);
        return variable;
    }

    private void add(String directive, String name, int offset, int size, Origin origin) {
        lines.add(new Line(directive + " " + name + " offset=" + offset + " size=" + size, origin));
    }

    @Nullable
    Variable implicit(String intrinsic) {
        return implicit.get(intrinsic);
    }

    void write(Listing.Writer out) {
        // vISA wants the implicit ones last, wherever they lie.
        lines.stream()
                .sorted(Comparator.comparing(line -> line.text.startsWith(".implicit")))
                .forEach(line -> out.line(line.text, line.origin));
    }
}
