package dev.lowerscope.genx.emit;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.run.VisaCompiler;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaPrinter;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ModuleTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The emitter {@code genx-cisa-builder}: builds each kernel of the module, to be printed on request. */
public final class VisaWriter {
    private VisaWriter() {}

    /** {@code source} is the module, ready to run. */
    public static Emitter.Emission write(GenxContext context, Supplier<Program> source) {
        IrModule module = context.module();
        List<Kernel> kernels = Kernel.of(module);
        CallGraph calls = new CallGraph(module);
        noteOmissions(context, kernels, calls);
        Map<String, VisaKernel> built = new LinkedHashMap<>();
        List<List<String>> rows = new ArrayList<>();
        for (Kernel kernel : kernels) {
            KernelEmitter emitter = new KernelEmitter(context, kernel, calls);
            VisaKernel result = emitter.emit();
            if (result != null) built.put(kernel.function().label(), result);
            rows.add(emitter.summary());
        }

        List<Span> spans =
                kernels.stream().map(kernel -> kernel.function().span()).toList();
        ModuleTable sizes = new ModuleTable("Kernels", List.of("Name", "Instructions", "Variables"), rows, spans);
        List<ModuleTable> tables = List.of(describe(context.platform()), sizes);
        return new Emitter.Emission(
                () -> VisaPrinter.print(
                        List.copyOf(built.values()), context.pass().listingWriter()),
                null,
                tables,
                () -> VisaCompiler.program(
                        built, source.get(), context.platform().registerBytes()));
    }

    private static ModuleTable describe(Platform platform) {
        List<List<String>> rows = List.of(
                List.of("Name", platform.name()),
                List.of("Register", Words.count(platform.registerBytes(), "byte")),
                List.of("Features", Spelling.list(new TreeSet<>(platform.features()))));
        return new ModuleTable("Platform", List.of(), rows);
    }

    private static void noteOmissions(GenxContext context, List<Kernel> kernels, CallGraph calls) {
        Diagnostics diagnostics = context.pass().diagnostics();
        Set<Function> written = new HashSet<>();
        kernels.forEach(kernel -> written.addAll(calls.reachableFrom(kernel.function())));
        for (Function function : context.module().definitions()) {
            if (!written.contains(function))
                diagnostics.assume(function.span(), "no kernel calls " + function.label() + ", so it is left out");
        }
        if (!kernels.isEmpty() && Kernel.declaredIn(context.module()).isEmpty())
            diagnostics.assume(
                    kernels.get(0).function().span(),
                    "the module declares no kernel, so each function that no other calls is taken for one");
    }
}
