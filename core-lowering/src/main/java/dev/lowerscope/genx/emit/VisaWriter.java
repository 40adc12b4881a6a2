package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.run.VisaCompiler;
import dev.lowerscope.genx.visa.VisaData;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The emitter {@code genx-cisa-builder}: builds each kernel of the module, to be printed on request. */
public final class VisaWriter {
    private VisaWriter() {}

    /** {@code source} is the module, ready to run. */
    public static Emitter.Emission write(GenxContext context, Supplier<Program> source) {
        IrModule module = context.module();
        List<Kernel> kernels = Kernel.of(module);
        Symbols symbols = new Symbols(module);
        noteOmissions(context, kernels, symbols);
        DataSection data = new DataSection(symbols, context.pass().layout());
        RegisterPressure pressure = new RegisterPressure(context.platform(), symbols);
        Map<Function, Kernel> started = kernels.stream().collect(Collectors.toMap(Kernel::function, kernel -> kernel));
        List<Function> entries = Stream.concat(
                        kernels.stream().map(Kernel::function), symbols.stackFunctions().stream())
                .toList();
        boolean wideAddresses = WideAddresses.areNeeded(context);
        Map<String, VisaKernel> built = new LinkedHashMap<>();
        List<List<String>> rows = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        for (Function entry : entries) {
            KernelEmitter emitter =
                    new KernelEmitter(context, entry, started.get(entry), symbols, data, pressure, wideAddresses);
            VisaKernel result = emitter.emit();
            if (result == null) continue;
            built.put(started.containsKey(entry) ? entry.label() : result.name(), result);
            rows.add(emitter.summary(result));
            spans.add(entry.span());
        }
        List<VisaData> variables = data.contents(context.pass());
        ModuleTable sizes = new ModuleTable(
                "Kernels", List.of("Name", "Instructions", "Variables", "Stack", "Local memory"), rows, spans);
        List<ModuleTable> tables = Stream.concat(
                        Stream.of(describe(context.platform()), sizes), pressure.describe(entries).stream())
                .toList();
        return new Emitter.Emission(
                () -> VisaPrinter.print(
                        List.copyOf(built.values()), variables, context.pass().listingWriter()),
                null,
                tables,
                () -> VisaCompiler.program(
                        built, variables, source.get(), context.platform().registerBytes()));
    }

    private static ModuleTable describe(Platform platform) {
        List<List<String>> rows = List.of(
                List.of("Name", platform.name()),
                List.of("Register", Words.count(platform.registerBytes(), "byte")),
                List.of("Features", Spelling.list(new TreeSet<>(platform.features()))));
        return new ModuleTable("Platform", List.of(), rows);
    }

    private static void noteOmissions(GenxContext context, List<Kernel> kernels, Symbols symbols) {
        Diagnostics diagnostics = context.pass().diagnostics();
        for (Function function : context.module().definitions()) {
            if (!symbols.isWritten(function))
                diagnostics.assume(function.span(), "no kernel calls " + function.label() + ", so it is left out");
        }
        if (!kernels.isEmpty() && Kernel.declaredIn(context.module()).isEmpty())
            diagnostics.assume(
                    kernels.get(0).function().span(),
                    "the module declares no kernel, so each function that no other calls is taken for one");
    }
}
