package dev.lowerscope.tests.value.genx;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes LLVM IR on vectors as text, and declares the intrinsics that it calls. */
final class VectorIr {
    /** A vector, by its name and type. */
    record Vector(String name, int lanes, String element) {
        String type() {
            return "<" + lanes + " x " + element + ">";
        }

        String suffix() {
            return ".v" + lanes + (element.equals("float") ? "f32" : element);
        }

        int bits() {
            return element.equals("float") ? 32 : Integer.parseInt(element.substring(1));
        }

        Vector as(int newLanes, String newElement) {
            return new Vector("undef", newLanes, newElement);
        }

        @Override
        public String toString() {
            return type() + " " + name;
        }
    }

    private final Set<String> declarations = new TreeSet<>();
    private final StringBuilder text = new StringBuilder();
    private int names;

    /** Adds the metadata that makes both arguments of each kernel surfaces. */
    static String withKernels(String module) {
        List<String> kernels = Pattern.compile("spir_kernel void @(\\w+)")
                .matcher(module)
                .results()
                .map(kernel -> kernel.group(1))
                .toList();
        return module + "!genx.kernels = !{"
                + IntStream.rangeClosed(1, kernels.size())
                        .mapToObj(i -> "!" + i)
                        .collect(joining(", ")) + "}\n!0 = !{i32 2, i32 2}\n"
                + IntStream.range(0, kernels.size())
                        .mapToObj(i -> "!%d = !{ptr @%s, !\"%2$s\", !0}\n".formatted(i + 1, kernels.get(i)))
                        .collect(joining());
    }

    String module() {
        return text + String.join("\n", declarations) + "\n";
    }

    void append(String lines) {
        text.append(lines);
    }

    /** A number that no name has yet. */
    int nextNumber() {
        return names++;
    }

    Vector emit(Vector shape, String instruction) {
        text.append("  %v" + names + " = " + instruction + "\n");
        return new Vector("%v" + names++, shape.lanes, shape.element);
    }

    Vector call(Vector shape, String name, String arguments) {
        declare(shape.type(), name, arguments);
        return emit(shape, "call " + shape.type() + " @llvm." + name + "(" + arguments + ")");
    }

    void declare(String result, String name, String arguments) {
        String types = Pattern.compile("(?:^|, )(<\\d+ x \\w+>|\\w+) (?:<[^>]*>)?")
                .matcher(arguments)
                .results()
                .map(type -> type.group(1))
                .collect(joining(", "));
        declarations.add("declare " + result + " @llvm." + name + "(" + types + ")");
    }

    Vector constant(Vector shape, IntFunction<Object> lane) {
        return new Vector(
                IntStream.range(0, shape.lanes)
                        .mapToObj(i -> shape.element + " " + lane.apply(i))
                        .collect(joining(", ", "<", ">")),
                shape.lanes,
                shape.element);
    }

    Vector splat(Vector shape, Object value) {
        return constant(shape, lane -> value);
    }

    Vector binary(String opcode, Vector a, Vector b) {
        return emit(a, opcode + " " + a + ", " + b.name);
    }

    Vector cast(String opcode, Vector from, String element) {
        Vector to = from.as(from.lanes, element);
        return from.element.equals(element) ? from : emit(to, opcode + " " + from + " to " + to.type());
    }
}
