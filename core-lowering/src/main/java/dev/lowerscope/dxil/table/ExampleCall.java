package dev.lowerscope.dxil.table;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.syntax.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes a call that gives an operation: of its intrinsic where it has one, else of the operation itself. */
final class ExampleCall {
    private static final List<String> FAVOURITE_OVERLOADS = List.of("float", "i32");

    private ExampleCall() {}

    /** Empty for the few operations whose types cannot be built. */
    static Optional<String> of(DxilOp op) {
        Optional<Type> overload = Stream.concat(FAVOURITE_OVERLOADS.stream(), op.scalarOverloads().stream())
                .filter(op.scalarOverloads()::contains)
                .map(OpTypes::scalar)
                .filter(Objects::nonNull)
                .findFirst();
        try {
            return overload.map(type -> write(op, type));
        } catch (Rejection unbuildable) {
            return Optional.empty();
        }
    }

    private static String write(DxilOp op, Type overload) {
        IrModule module = new IrModule(false);
        Type result = OpTypes.resolve(module, op.signature().result(), overload);
        List<Type> parameters = op.parameterTypes(module, overload);
        for (DxilOp.Mapping mapping : op.mappings()) {
            // An intrinsic returns a struct without a name.
            Type returned = result instanceof StructType ? StructType.literal(result.parts(), false) : result;
            FunctionType type = new FunctionType(returned, passedOn(mapping, parameters), false);
            for (Intrinsic intrinsic : Intrinsics.signatures(mapping.intrinsic())) {
                List<Type> overloads = intrinsic.match(type);
                Stream<String> zeros = type.parameters().stream().map(ExampleCall::zero);
                if (overloads != null) return call(op, returned, intrinsic.mangledName(overloads), zeros);
            }
        }
        String callee = op.functionName(overload);
        List<String> lines = new ArrayList<>();
        Stream<String> zeros = parameters.stream().map(ExampleCall::zero);
        lines.add(call(op, result, callee, Stream.concat(Stream.of("i32 " + op.opcode()), zeros)));
        module.structs().forEach(struct -> lines.add(struct + " = type " + struct.body()));
        lines.add("declare " + result + " @" + callee + "("
                + Spelling.list(Stream.concat(Stream.of(IntType.I32), parameters.stream())
                        .toList()) + ")");
        return String.join("\n", lines);
    }

    /** The types of the intrinsic's own arguments. */
    private static List<Type> passedOn(DxilOp.Mapping mapping, List<Type> parameters) {
        List<DxilOp.Source> sources = mapping.arguments();
        if (sources == null) return parameters;
        Map<Long, Type> byPlace = new TreeMap<>();
        for (int i = 0; i < Math.min(sources.size(), parameters.size()); i++) {
            if (!sources.get(i).literal()) byPlace.put(sources.get(i).number(), parameters.get(i));
        }
        return List.copyOf(byPlace.values());
    }

    private static String call(DxilOp op, Type result, String callee, Stream<String> arguments) {
        String name = result.isVoid() ? "" : "%" + op.name().toLowerCase(Locale.ROOT) + " = ";
        return name + "call " + result + " @" + callee + arguments.collect(joining(", ", "(", ")"));
    }

    private static String zero(Type type) {
        return type + " " + (type.isFloat() ? "0.0" : Printer.operand(Constant.zero(type)));
    }
}
