package dev.lowerscope.spirv.calls;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Builds the calls that stand for SPIR-V's instructions, pointer casts and decorations. */
public record Calls(IrBuilder builder, Environment environment) {
    public static final String POINTER_CAST = "llvm.spv.ptrcast";
    public static final String DECORATION = "llvm.spv.assign.decoration";

    /** The kind of the attachment that lists a value's decorations. */
    public static final String DECORATIONS = "spirv.Decorations";

    private static final int INPUT_SPACE = 7;
    private static final AttributeSet ATTRIBUTES = AttributeSet.of(List.of("nounwind"));

    /** The classes of the instructions that make up a module's structure. */
    private static final Set<String> STRUCTURAL =
            Set.of("Debug", "Annotation", "Extension", "Mode-Setting", "Type-Declaration", "Function");

    public static boolean isCallable(Entry op) {
        boolean endsOrStartsBlock = op.group().equals("Control-Flow")
                && !op.is(Spv.OpDemoteToHelperInvocation)
                && !op.is(Spv.OpKill)
                && !op.is(Spv.OpAbortKHR);
        return !STRUCTURAL.contains(op.group())
                && !endsOrStartsBlock
                && !op.is(Spv.OpVariable)
                && !op.bareName().startsWith("Untyped")
                && op.signature().defines() != Signature.Defines.ID;
    }

    public Instruction call(Entry entry, Type result, List<? extends Value> arguments) {
        Type telling = result.isVoid() && !arguments.isEmpty()
                ? arguments.get(arguments.size() - 1).type()
                : result;
        String name = Spellings.of(entry) + "." + (telling.isVoid() ? "void" : Intrinsic.mangle(telling));
        Function callee = builder.module()
                .declare(name, FunctionType.taking(result, arguments), ATTRIBUTES, builder.declarationOrigin());
        return builder.call(callee, arguments, Set.of(), AttributeList.EMPTY);
    }

    public Instruction op(Spv code, Type result, Value... arguments) {
        return call(environment.grammar().op(code), result, List.of(arguments));
    }

    /** Calls the instruction whose row {@code serves} an intrinsic or a builtin. */
    public Instruction serving(String callee, Type result, Value... arguments) {
        return call(environment.grammar().serving(callee), result, List.of(arguments));
    }

    /** Calls an instruction of the environment's extended set. */
    public Instruction extended(String name, Type result, Value... arguments) {
        return call(environment.grammar().get(environment.instructionSet(), name), result, List.of(arguments));
    }

    /** The number of an enumerant, or of several joined by {@code |}. */
    public ConstantInt constant(String section, String names) {
        return ConstantInt.i32(environment.grammar().section(section).encode(names));
    }

    /** Reads a built-in variable. One that the module declares already keeps its type. */
    public Value builtIn(Entry entry, Type type) {
        IrModule module = builder.module();
        String name = Spellings.of(entry);
        if (module.global(name) instanceof GlobalVariable present
                && present.valueType().scalar().isInteger()
                && present.valueType().lanes() == type.lanes()) {
            return builder.resize(builder.load(present.valueType(), present, 0), type, false);
        }
        GlobalVariable variable = module.variables().stream()
                .filter(each ->
                        each.label().startsWith(name + ".") && each.valueType().equals(type))
                .findFirst()
                .orElse(null);
        if (variable == null) {
            variable = new GlobalVariable(module.pointerTo(type, INPUT_SPACE), type, true);
            variable.setName(name);
            variable.setOrigin(builder.declarationOrigin());
            module.add(variable);
        }
        return builder.load(type, variable, 0);
    }

    /** The pointer, as one that must have this pointee in SPIR-V. */
    public Value pointing(Value pointer, Type pointee) {
        if (!(pointer.type() instanceof PointerType type))
            throw new Rejection(SpirvKind.BUILTIN, "expected a pointer, found " + pointer.type());
        return cast(pointer, type.to(pointee), pointee, type.addressSpace());
    }

    /** Goes between a handle and the pointer that stands for it in older IR. */
    public Value retype(Value handle, Type type) {
        if (handle.type().equals(type) || handle.type().isPointer() == type.isPointer()) return handle;
        return cast(handle, type, type.isPointer() ? handle.type() : type, 0);
    }

    private Value cast(Value value, Type result, Type named, int addressSpace) {
        Value sample = new Metadata.AsOperand(new Metadata.OfValue(Constant.poison(named)));
        return builder.intrinsic(POINTER_CAST, result, List.of(value, sample, ConstantInt.i32(addressSpace)));
    }

    /** What a cast from one pointer to another points to; null for one to or from a handle. */
    public static @Nullable Type pointeeOf(Instruction cast) {
        if (!cast.type().isPointer() || !cast.operand(0).type().isPointer()) return null;
        if (!(cast.operand(1) instanceof Metadata.AsOperand named)) return null;
        return named.metadata() instanceof Metadata.OfValue sample
                ? sample.value().type()
                : null;
    }

    public void decorate(Value value, String decoration, long... operands) {
        long number = environment.grammar().get("Decoration", decoration).number();
        List<Metadata> words = LongStream.concat(LongStream.of(number), LongStream.of(operands))
                .mapToObj(Metadata::i32)
                .toList();
        Origin origin = builder.declarationOrigin();
        decorate(value, MetadataNode.tuple(List.of(MetadataNode.tuple(words, origin)), origin));
    }

    public void decorate(Value value, MetadataNode decorations) {
        builder.intrinsic(DECORATION, BasicType.VOID, List.of(value, new Metadata.AsOperand(decorations)));
    }

    public static @Nullable MetadataNode nodeOf(Instruction decoration) {
        if (!(decoration.operand(1) instanceof Metadata.AsOperand named)) return null;
        return named.metadata() instanceof MetadataNode node ? node : null;
    }
}
