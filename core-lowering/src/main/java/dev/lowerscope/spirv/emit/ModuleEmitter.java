package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.kernel.PrivateConstants;
import dev.lowerscope.spirv.module.BinaryWriter;
import dev.lowerscope.spirv.module.Interfaces;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.module.Requirements;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.module.TextWriter;
import dev.lowerscope.spirv.module.UniversalLimits;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.target.Emitter;
import java.util.List;

/** Translates a whole module, and writes it. */
public final class ModuleEmitter {
    private final Assembler out;
    private final IrModule source;
    private final Environment environment;
    private final Types types;
    private final Globals globals;

    private ModuleEmitter(PassContext context, Environment environment) {
        this.out = new Assembler(context, environment);
        this.source = context.module();
        this.environment = environment;
        this.types = new Types(out);
        this.globals = new Globals(out, types, new PointeeDeduction(source));
    }

    public static Emitter.Emission run(
            PassContext context, Environment environment, java.util.function.Function<SpirvModule, Program> runnable) {
        ModuleEmitter emitter = new ModuleEmitter(context, environment);
        SpirvModule module = emitter.translate();
        List<Requirements.Requirement> requirements = Requirements.declare(module, environment, context::refuse);
        Interfaces.complete(module);
        context.attempt(Span.NONE, () -> UniversalLimits.check(module));
        return new Emitter.Emission(
                () -> TextWriter.write(module, context.listingWriter()),
                new Emitter.Binary("spv", () -> BinaryWriter.write(module)),
                ModuleSummary.of(module, requirements, emitter.globals.descriptors.variables()),
                () -> runnable.apply(module));
    }

    private SpirvModule translate() {
        out.attempt(source.spanOf(IrModule.Header.TRIPLE), "triple", this::memoryModel);
        sourceLanguage();

        for (GlobalVariable variable : source.variables()) {
            boolean wanted = !environment.isShader()
                    && (!variable.isDeclaration() || Spellings.entry(out.grammar(), variable.label()) != null)
                    && !Intrinsics.isReserved(variable.label())
                    && !PrivateConstants.includes(variable)
                    && !variable.placement().contains("section \"llvm.metadata\"");
            if (wanted) out.attempt(variable.span(), "variable", () -> globals.address(variable));
        }
        EntryPoints entryPoints = new EntryPoints(out, globals);
        for (Function function : source.definitions()) {
            out.attempt(function.span(), "function", () -> {
                new FunctionEmitter(out, types, globals, function).emit();
                if (EntryPoints.isEntry(function, environment)) entryPoints.declare(function);
            });
        }
        entryPoints.declareListedModes();
        entryPoints.declareFloatDefaults();
        return out.module;
    }

    private void memoryModel() {
        Operand addressing =
                out.enumerant("AddressingModel", out.isShader() ? "Logical" : "Physical" + environment.pointerBits());
        Operand memory = out.enumerant("MemoryModel", out.isShader() ? "GLSL450" : "OpenCL");
        out.declare(Spv.OpMemoryModel, List.of(addressing, memory));
    }

    private void sourceLanguage() {
        List<MetadataNode> stated = source.metadata("spirv.Source");
        List<MetadataNode> nodes = stated.isEmpty() ? source.metadata("opencl.ocl.version") : stated;
        if (nodes.isEmpty()) return;
        MetadataNode node = nodes.get(0);
        long language = stated.isEmpty()
                ? out.grammar().get("SourceLanguage", "OpenCL_C").number()
                : node.number(0, 0);
        long version = stated.isEmpty() ? node.number(0, 1) * 100_000 + node.number(1, 0) * 1000 : node.number(1, 0);
        out.attempt(node.origin().span(), "source language", () -> {
            Operand named = new Operand.Named(out.decode("SourceLanguage", language, SpirvKind.DECORATION));
            out.declare(Spv.OpSource, List.of(named, Operand.literal(version)));
        });
    }
}
