package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables and the heads of the functions, each made when it is first needed. */
final class Globals {
    /** A function's first instructions. */
    record Head(Op function, List<Op> parameters) {
        void appendTo(List<Op> part, List<Op> body, Op end) {
            part.add(function);
            part.addAll(parameters);
            part.addAll(body);
            part.add(end);
        }
    }

    private static final Set<String> SHADER_STORAGE = Set.of("Input", "Output", "Private", "Workgroup", "PushConstant");

    private final Assembler out;
    private final Types types;
    final PointeeDeduction pointees;
    final Constants constants;
    final Decorations decorations;
    final Descriptors descriptors;
    final AliasScopes aliasScopes;

    /** Null without debug info. */
    final @Nullable DebugScopes debugScopes;

    private final BufferTypes bufferTypes;
    private final Map<Function, Head> heads = new HashMap<>();
    private final Map<GlobalVariable, Op> variables = new HashMap<>();
    private final Set<GlobalVariable> underway = new HashSet<>();

    Globals(Assembler out, Types types, PointeeDeduction pointees) {
        this.out = out;
        this.types = types;
        this.pointees = pointees;
        this.constants = new Constants(out, types, this::address);
        this.decorations = new Decorations(out, constants, new FloatControls(out.context.module(), out.environment));
        this.aliasScopes = new AliasScopes(out);
        this.debugScopes = out.context.module().metadata("llvm.dbg.cu").stream()
                .findFirst()
                .map(unit -> new DebugScopes(new DebugSet(out, types), unit))
                .orElse(null);
        this.bufferTypes = new BufferTypes(out, types, false);
        this.descriptors = new Descriptors(out, types, bufferTypes);
    }

    Op address(Global global) {
        if (global instanceof GlobalVariable variable) return variable(variable);
        if (!(global instanceof Function function)) throw Rejection.unsupported("SPIR-V has no aliases");
        Op op = head(function).function();
        return out.shared(
                Spv.OpConstantFunctionPointerINTEL,
                types.pointer(types.storage(function.addressSpace()), op.op(1)),
                op);
    }

    private Op variable(GlobalVariable variable) {
        Op known = variables.get(variable);
        if (known != null) return known;
        if (!underway.add(variable))
            throw Rejection.unsupported(
                    "the initializer of @" + variable.label() + " leads back to it, which SPIR-V cannot express");
        try {
            Op op = out.within(variable.span(), "variable", () -> declare(variable));
            variables.put(variable, op);
            return op;
        } finally {
            underway.remove(variable);
        }
    }

    private Op declare(GlobalVariable variable) {
        if (!out.isShader() && variable.qualifiers().stream().anyMatch(word -> word.startsWith("thread_local")))
            throw Rejection.unsupported("@" + variable.label() + " is thread_local, and a kernel has no such memory");
        Entry builtIn = Spellings.entry(out.grammar(), variable.label());
        boolean isBuiltIn = builtIn != null && builtIn.section().equals("BuiltIn");
        String storage = isBuiltIn ? "Input" : storage(variable);
        if (out.isShader() && !SHADER_STORAGE.contains(storage))
            throw new Rejection(
                    SpirvKind.RESOURCE,
                    "@" + variable.label() + " lies in " + storage
                            + " memory, which a shader reaches only through a resource");
        Op content = storage.equals("PushConstant")
                ? bufferTypes.pushConstants(variable.valueType())
                : isBuiltIn ? types.of(variable.valueType()) : content(variable);
        Op op = types.variable(storage, content, firstValue(variable, storage, content));
        // The constants that its decorations name must come before it.
        decorations.ofGlobal(op, variable, true);
        out.declare(op);
        if (variable.isConstant() && !out.isShader()) out.decorate(op, "Constant");
        if (isBuiltIn) out.decorate(op, "BuiltIn", Operand.of(requireNonNull(builtIn)));
        else align(op, variable);
        if (storage.equals("Input") && cannotBeInterpolated(variable)) out.decorate(op, "Flat");
        if (debugScopes != null)
            DebugInfo.nodeOf(variable)
                    .filter(node -> node.kind().equals("DIGlobalVariable"))
                    .ifPresent(node -> requireNonNull(debugScopes).global(node, op));
        return op;
    }

    private @Nullable Op firstValue(GlobalVariable variable, String storage, Op content) {
        if (!(variable.initializer() instanceof Constant value) || Blank.isUndefined(value)) return null;
        if (!out.isShader() || storage.equals("Private") || storage.equals("Output"))
            return initializer(variable, content);
        if (value.isZero()) return storage.equals("Workgroup") ? out.shared(Spv.OpConstantNull, content) : null;
        throw new Rejection(SpirvKind.RESOURCE, "a variable in " + storage + " memory cannot be given a first value");
    }

    Op initializer(GlobalVariable variable, Op content) {
        return constants.as(types.memory.of(variable.operand(0)), content);
    }

    void align(Op op, GlobalVariable variable) {
        decorations.alignment(op, types.memory.alignment(variable.valueType(), variable.alignment()));
    }

    private boolean cannotBeInterpolated(GlobalVariable input) {
        Type scalar = input.valueType().scalar();
        while (scalar instanceof ArrayType array) scalar = array.element().scalar();
        return ((scalar.isInteger() && scalar.bits() > 1) || scalar == FloatType.DOUBLE)
                && input.users().stream()
                        .anyMatch(user -> new Shader(user.function()).stage().equals("pixel"));
    }

    private String storage(GlobalVariable variable) {
        String storage = types.storage(variable.addressSpace());
        if (!storage.equals("Function") && !storage.equals("Generic")) return storage;
        return out.isShader() ? "Private" : "CrossWorkgroup";
    }

    /** The type of what a variable or a stack slot holds. */
    Op content(Value object) {
        return pointees.typeOf(object) instanceof PointerType pointer && pointer.pointee() != null
                ? types.of(types.memory.of(pointer.pointee()))
                : types.of(IntType.I8);
    }

    Head head(Function function) {
        Head head = heads.get(function);
        if (head != null) return head;
        head = out.within(function.span(), "function", () -> declare(function));
        heads.put(function, head);
        return head;
    }

    private Head declare(Function function) {
        if (function.signature().variadic())
            throw Rejection.unsupported("SPIR-V has no function with variable arguments, such as @" + function.label());
        if (function.isDeclaration() && out.isShader())
            throw Rejection.unsupported("@" + function.label() + " has no body, and Vulkan links nothing");
        Head head = makeHead(function);
        if (!EntryPoints.isEntry(function, out.environment)) FloatControls.decorate(out, function, head.function());
        decorations.ofGlobal(head.function(), function, !EntryPoints.isEntry(function, out.environment));
        if (function.isDeclaration())
            head.appendTo(out.module.part(SpirvModule.Part.DECLARATIONS), List.of(), out.make(Spv.OpFunctionEnd, null));
        return head;
    }

    /** A head of the function's type that nothing refers to yet. */
    Head makeHead(Function function) {
        Op result = types.of(pointees.resultOf(function));
        List<Op> parameterTypes =
                function.arguments().stream().map(this::parameterType).toList();
        Operand control = control(function.attributes().function());
        Op op = out.make(Spv.OpFunction, result, control, types.function(result, parameterTypes));
        List<Op> parameters = parameterTypes.stream()
                .map(type -> out.make(Spv.OpFunctionParameter, type))
                .toList();
        for (int i = 0; i < parameters.size(); i++) decorations.ofParameter(parameters.get(i), function, i);
        return new Head(op, parameters);
    }

    /** What is passed by value has the size of its pointee, which must therefore be known. */
    private Op parameterType(Argument argument) {
        Type type = pointees.typeOf(argument);
        AttributeSet attributes = argument.function()
                .attributes()
                .parameter(argument.function().arguments().indexOf(argument));
        return types.areUntyped()
                        && type instanceof PointerType pointer
                        && (attributes.has("byval") || attributes.has("sret"))
                ? types.typed(pointer)
                : types.of(type);
    }

    private Operand control(AttributeSet attributes) {
        String memory = requireNonNullElse(attributes.value("memory"), "");
        String inlining =
                attributes.has("noinline") ? "DontInline" : attributes.has("alwaysinline") ? "Inline" : "None";
        String effect = attributes.has("readnone") || memory.equals("(none)")
                ? "Const"
                : attributes.has("readonly") || memory.matches("\\((argmem: )?read\\)") ? "Pure" : "None";
        return out.mask("FunctionControl", out.isShader() ? "None" : inlining + "|" + effect);
    }
}
