package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.llvm.ShaderDialect;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Declaration;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The variables of a binary that lie outside its functions. A pointer to an image or a sampler is its handle. */
final class GlobalVariables {
    private final BinaryProgram program;
    private final BuiltIns builtIns = new BuiltIns();
    private final Map<Op, Variable> variables = new HashMap<>();

    GlobalVariables(BinaryProgram program) {
        this.program = program;
    }

    static ResourceKind kind(Op image) {
        return ImageInstructions.kind(
                IntStream.range(1, 5).mapToObj(image::number).toList());
    }

    boolean isDescriptor(Op value) {
        return value.is(Spv.OpVariable) && program.annotations.has(value, "Binding");
    }

    boolean isArrayOfDescriptors(Op value) {
        return isDescriptor(value)
                && (value.pointee().is(Spv.OpTypeArray) || value.pointee().is(Spv.OpTypeRuntimeArray));
    }

    List<Declaration> declarations(List<Op> ops) {
        List<Declaration> all = new ArrayList<>();
        for (Op op : ops) {
            try {
                if (isDescriptor(op)) all.add(declaration(op));
            } catch (Rejection unknown) {
                // An instruction that uses it says so when a thread comes to it.
            }
        }
        return all;
    }

    private Declaration declaration(Op variable) {
        Annotations annotations = program.annotations;
        boolean array = isArrayOfDescriptors(variable);
        Op type = array ? variable.pointee().op(0) : variable.pointee();
        long count = !array
                ? 1
                : variable.pointee().is(Spv.OpTypeArray)
                        ? Shapes.length(variable.pointee().op(1))
                        : 0;
        boolean uniform = variable.storage().equals("Uniform") && !annotations.has(type, "BufferBlock");
        ShaderDialect.View view = switch (type.entry().code()) {
            case OpTypeSampler -> new ShaderDialect.View(ResourceKind.SAMPLER, false, Place.DESCRIPTORS, Format.HEX32);
            case OpTypeStruct ->
                new ShaderDialect.View(
                        uniform ? ResourceKind.CONSTANT : ResourceKind.STRUCTURED,
                        !uniform,
                        Place.DESCRIPTORS,
                        Format.HEX32);
            case OpTypeImage ->
                new ShaderDialect.View(
                        kind(type),
                        type.number(5) == 2,
                        Place.DESCRIPTORS,
                        ImageInstructions.format(
                                program.shapes.of(type.op(0)).type(),
                                type.op(0).is(Spv.OpTypeInt) && type.op(0).number(1) != 0));
            default ->
                throw Rejection.unsupported(
                        "cannot run a resource of " + type.entry().name());
        };
        return view.at(
                annotations.name(variable),
                annotations.number(variable, "DescriptorSet").orElse(0),
                annotations.number(variable, "Binding").orElse(0),
                false,
                count);
    }

    Reg descriptor(Coder code, Op variable, Reg index) {
        Declaration declaration = declaration(variable);
        Reg handle = code.handle(IntType.I64, declaration, index);
        return variable.storage().equals("UniformConstant") ? handle : code.startOf(PointerType.PTR, handle);
    }

    Reg address(Coder code, Op variable) {
        if (isArrayOfDescriptors(variable))
            throw Rejection.unsupported("cannot run a pointer to a whole array of resources");
        if (isDescriptor(variable)) return descriptor(code, variable, code.i32(0));
        Annotations annotations = program.annotations;
        String storage = variable.storage();
        String builtIn = annotations
                .find(variable, "BuiltIn")
                .or(() -> annotations.ofMember(variable.pointee(), 0, "BuiltIn"))
                .map(found -> found.op().enumerant(found.first()))
                .orElse(null);
        Reg own = builtIn == null
                ? null
                : builtIns.address(
                        code, builtIn, program.shapes.of(variable.pointee()).layout());
        if (own != null) return own;
        if (storage.equals("Input") || storage.equals("Output"))
            return code.startOf(
                    PointerType.PTR,
                    VulkanDialect.stageValue(
                            code,
                            storage.equals("Output"),
                            builtIn,
                            annotations.number(variable, "Location"),
                            annotations.name(variable)));
        boolean imported = !storage.equals("Workgroup")
                && annotations
                        .find(variable, "LinkageAttributes")
                        .filter(found -> found.op().enumerant(3).equals("Import"))
                        .isPresent();
        if (imported || storage.equals("PushConstant"))
            return code.startOf(
                    PointerType.PTR, code.namedBuffer(imported ? annotations.name(variable) : Pipeline.PUSH_CONSTANTS));
        return code.addressOf(PointerType.PTR, variables.computeIfAbsent(variable, this::variable));
    }

    private Variable variable(Op op) {
        Shape shape = program.shapes.of(op.pointee());
        Op first = Optional.ofNullable(op.initializer())
                .filter(value -> !value.is(Spv.OpUndef))
                .orElse(null);
        Variable.Owner owner = op.storage().equals("Workgroup")
                ? Variable.Owner.GROUP
                : op.storage().equals("Private") ? Variable.Owner.THREAD : Variable.Owner.PROGRAM;
        Supplier<Code> fill = () -> Coder.initializer(
                program.api,
                (code, address) -> store(new BinaryValues(program, code), shape, address, 0, requireNonNull(first)));
        return new Variable(
                "%" + program.annotations.name(op),
                shape.size(),
                owner,
                first != null,
                first == null ? null : Code.lazily(program, fill));
    }

    /** Gives a variable of a function its first value. */
    static void initialize(BinaryValues values, Shape shape, Reg address, Op value) {
        Coder code = values.code;
        code.fill(address, code.integer(IntType.I8, 0), code.integer(IntType.I64, shape.size()));
        store(values, shape, address, 0, value);
    }

    /** Leaf by leaf, since a table can be larger than any value in registers. The memory is zero. */
    private static void store(BinaryValues values, Shape shape, Reg address, long offset, Op value) {
        if (value.is(Spv.OpConstantNull)) return;
        if (!value.entry().name().endsWith("ConstantComposite")) {
            values.code.store(shape.layout(), values.code.advance(address, offset), values.of(value));
            return;
        }
        for (int i = 0; i < value.operandCount(); i++)
            store(values, shape.part(i), address, offset + shape.offset(i), value.op(i));
    }
}
