package dev.lowerscope.driver;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.analysis.Effects;
import dev.lowerscope.analysis.TypeLimits;
import dev.lowerscope.analysis.Verifier;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.pass.Changes;
import dev.lowerscope.pass.Omissions;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.llvm.IrProgram;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.target.Assembler;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ModuleReader;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.transform.memory.ElementwiseAtomics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a source through reader, verifier, passes and printer. It throws nothing but cancellation. */
public final class Driver {
    /** A list that can be filtered has room for many more diagnostics than a terminal. */
    private static final int TRACED_DIAGNOSTICS = 100_000;

    private final SourceText source;
    private final List<Target> targets;
    private final @Nullable Trace trace;
    private final Diagnostics diagnostics;
    private final Set<Span> refused = new HashSet<>();
    private final Omissions omissions = new Omissions();
    private final Map<String, String> options = new HashMap<>();
    private final List<ModuleTable> moduleTables = new ArrayList<>();
    private BiConsumer<Pass, IrModule> afterPass = (pass, module) -> {};
    private final StringBuilder printed = new StringBuilder();
    private boolean binaryOnly;
    private boolean unprinted;
    private boolean lowered;
    private @Nullable Supplier<Program> program;
    private List<String> definingPasses = List.of();
    private String step = "the parser";
    private @Nullable Target target;
    private String triple = "";
    private Map<String, String> presets = Map.of();
    private @Nullable Listing listing;
    private Emitter.@Nullable Binary binary;

    private Driver(SourceText source, List<Target> targets, @Nullable Trace trace) {
        this.source = source;
        this.targets = targets;
        this.trace = trace;
        this.diagnostics = new Diagnostics(trace == null ? Diagnostics.LIMIT : TRACED_DIAGNOSTICS);
    }

    /** Reads and prints, without verifying. */
    public static Outcome print(SourceText source, List<Target> targets) {
        Driver driver = new Driver(source, targets, null);
        return driver.run((reader, module) -> driver.show(module));
    }

    /** Reads and verifies. A target that claims the triple adds its own checks. */
    public static Outcome check(SourceText source, List<Target> targets) {
        Driver driver = new Driver(source, targets, null);
        return driver.runVerified(module -> driver.claimant(module).ifPresent(target -> {
            driver.options.putAll(target.presets(module));
            target.check(driver.context(module, target, "check"));
        }));
    }

    public static Outcome lower(SourceText source, Request request) {
        return new Driver(source, request.targets(), null).lower(request);
    }

    /** {@code afterPass} sees the module after each pass, and must not change it. */
    public static Outcome lower(SourceText source, Request request, BiConsumer<Pass, IrModule> afterPass) {
        Driver driver = new Driver(source, request.targets(), null);
        driver.afterPass = afterPass;
        return driver.lower(request);
    }

    /** Spares the work of a listing where the result has a binary form. */
    public static Outcome assemble(SourceText source, Request request) {
        Driver driver = new Driver(source, request.targets(), null);
        driver.binaryOnly = true;
        return driver.lower(request.withBinary(true));
    }

    /**
     * Lowers, and keeps the listings of the last stage and of those that the tracer asks for. The stages start with
     * {@link Stage#PARSED}, and those before a failure are all there.
     */
    public static Outcome trace(SourceText source, Request request, Tracer tracer) {
        return new Driver(source, request.targets(), new Trace(tracer)).lower(request);
    }

    /** Lowers for a run, without a listing. {@code afterPass} sees the module after each pass, and must not change it. */
    public static Loaded load(SourceText source, Request request, BiConsumer<Pass, IrModule> afterPass) {
        Driver driver = new Driver(source, request.targets(), null);
        driver.unprinted = true;
        driver.afterPass = afterPass;
        return new Loaded(driver.lower(request), driver.program, driver.lowered, driver.definingPasses);
    }

    public static Loaded load(SourceText source, Request request) {
        return load(source, request, (pass, module) -> {});
    }

    /** Empty if the bytes are no target's binary. The outcome's source is the disassembly. */
    public static Optional<Loaded> disassemble(String name, byte[] bytes, List<Target> targets) {
        List<Loaded> found = new ArrayList<>();
        Outcome failure = new Driver(new SourceText(name, ""), targets, null).guarded(() -> {
            for (Target target : targets)
                target.disassemble(name, bytes)
                        .ifPresent(read -> found.add(
                                new Loaded(Outcome.showing(read.text(), read.listing()), read.program(), true)));
        });
        return failure.hasErrors()
                ? Optional.of(new Loaded(failure, null, true))
                : found.stream().findFirst();
    }

    private Outcome run(BiConsumer<ModuleReader, IrModule> afterReading) {
        return guarded(() -> {
            Optional<Target> own = targets.stream()
                    .filter(each -> assemblerOf(each, source).isPresent())
                    .findFirst();
            if (own.isPresent()) {
                assemble(own.get());
                return;
            }
            ModuleReader reader = targets.stream()
                    .flatMap(each -> each.readers().stream())
                    .filter(each -> each.claims(source))
                    .findFirst()
                    .orElseGet(LlvmReader::new);
            IrModule module = reader.read(source, diagnostics);
            if (diagnostics.hasErrors()) return;
            if (trace != null) trace.read(module);
            afterReading.accept(reader, module);
        });
    }

    /** That of a target's assembly, and else LLVM's. */
    public static Notation notationOf(SourceText source, List<Target> targets) {
        return targets.stream()
                .flatMap(each -> assemblerOf(each, source).stream())
                .findFirst()
                .map(Assembler::notation)
                .orElse(Notation.IR);
    }

    /** That of a text without a name, be it a shader's or a kernel's. Empty if nothing in the text tells it. */
    public static Optional<Notation> recognize(SourceText text, List<Target> targets) {
        Notation notation = notationOf(text, targets);
        return !notation.equals(Notation.IR) || Parser.startsLikeIr(text)
                ? Optional.of(notation)
                : Language.ofText(text).map(Language::notation);
    }

    private static Optional<Assembler> assemblerOf(Target owner, SourceText source) {
        return owner.assembler().filter(assembler -> assembler.claims().test(source));
    }

    private void assemble(Target owner) {
        target = owner;
        lowered = true;
        owner.assembler().orElseThrow().body().apply(source, diagnostics).ifPresent(assembled -> {
            if (take(assembled) && trace != null) trace.assembled(requireNonNull(listing));
        });
    }

    private Outcome guarded(Runnable work) {
        guard(diagnostics, () -> step, work);
        List<Stage> stages = trace == null ? List.of() : trace.stages();
        List<ModuleTable> tables = List.copyOf(moduleTables);
        return new Outcome(
                source,
                diagnostics.list(),
                listing,
                binary,
                target,
                triple,
                presets,
                stages,
                tables,
                printed.toString());
    }

    /** Turns all that goes wrong in some work into diagnostics. {@code step} names what it was doing. */
    static void guard(Diagnostics diagnostics, Supplier<String> step, Runnable work) {
        try {
            work.run();
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (Rejection rejection) {
            diagnostics.add(rejection.toDiagnostic(Span.NONE));
        } catch (StackOverflowError tooDeep) {
            diagnostics.error(Kind.LIMIT, Span.NONE, "the module is nested too deeply for " + step.get());
        } catch (OutOfMemoryError tooLarge) {
            diagnostics.add(Diagnostic.outOfMemory(step.get()));
        } catch (RuntimeException bug) {
            diagnostics.add(Diagnostic.ourBug(step.get(), bug));
        }
    }

    private Outcome runVerified(Consumer<IrModule> afterVerifying) {
        return run((reader, written) -> {
            step = "the verifier";
            Verifier.Verdict verdict = Verifier.verify(written, diagnostics);
            if (!verdict.sound()) return;
            IrModule module = reader.simplified(written, source);
            if (!module.equals(written)) verdict = Verifier.verify(module, diagnostics);
            if (!verdict.sound()) return;
            // They have been reported, and the rest of the module is still worth seeing.
            module.calls(verdict.misfits()::contains).forEach(call -> refused.add(call.span()));
            verdict.misfits().forEach(Function::setUnknownIntrinsic);
            afterVerifying.accept(module);
        });
    }

    private Outcome lower(Request request) {
        return runVerified(module -> {
            // In the window it is a new tab; on a command line it is what a failed step has left.
            if (trace == null && source.text().isBlank())
                diagnostics.warn(
                        Kind.ASSUMED,
                        Span.NONE,
                        "the file is empty, so it is lowered as a module with nothing in it",
                        "the program that wrote it may have failed");
            String ownTriple = module.get(IrModule.Header.TRIPLE);
            Target chosen = choose(module, request);
            List<String> steps = prepare(module, chosen, request);
            if (!module.get(IrModule.Header.TRIPLE).equals(ownTriple)) triple = module.get(IrModule.Header.TRIPLE);
            runSteps(module, chosen, steps);
            moduleTables.addAll(0, chosen.describe(module));
            ModuleTable.of(omissions).ifPresent(moduleTables::add);
        });
    }

    private Target choose(IrModule module, Request request) {
        Span span = module.spanOf(IrModule.Header.TRIPLE);
        if (!request.triple().isEmpty())
            module.header().put(IrModule.Header.TRIPLE, new IrModule.Setting(request.triple(), Origin.written(span)));
        String problem = "there is no target for the triple " + module.get(IrModule.Header.TRIPLE);
        Rejection unclaimed = Rejection.unsupported(problem, "choose a target to lower the module all the same");
        target = request.anyTriple() ? targets.get(0) : claimant(module).orElseThrow(() -> unclaimed.at(span));
        return target;
    }

    private Optional<Target> claimant(IrModule module) {
        String stated = module.get(IrModule.Header.TRIPLE);
        return targets.stream()
                .filter(each -> stated.isEmpty() || each.claims(stated))
                .findFirst();
    }

    /** Applies the options and the target's checks, and returns the steps that are left to run. */
    private List<String> prepare(IrModule module, Target chosen, Request request) {
        presets = chosen.presets(module);
        Map<String, String> choices = new HashMap<>(request.options());
        choices.keySet().retainAll(chosen.options().stream().map(Option::key).toList());
        options.putAll(presets);
        options.putAll(choices);
        PassContext context = context(module, chosen, "configure");
        lowered = chosen.isLowered(module);
        boolean asItIs = request.passes() == null && lowered;
        if (asItIs && !request.binary())
            diagnostics.assume(
                    Span.NONE, "this is " + chosen.label() + " already, so it is checked and shown as it is");
        if (!asItIs
                || choices.entrySet().stream()
                        .anyMatch(choice -> !choice.getValue().equals(presets.get(choice.getKey()))
                                && !isText(chosen, choice.getKey()))) chosen.configure(context, choices);
        TypeLimits.check(module);
        refuseForeignLayout(module, chosen);
        chosen.check(context);
        if (asItIs)
            return request.binary()
                    ? chosen.steps().stream()
                            .filter(chosen.binarySteps()::contains)
                            .toList()
                    : List.of();
        if (request.passes() == null) Effects.warnOfIdleEntryPoints(module, diagnostics);
        Upgrade.run(module, chosen.layout(module));
        ElementwiseAtomics.split(context(module, chosen, Stage.PARSED));
        return requireNonNullElse(request.passes(), chosen.pipeline(request.binary()));
    }

    private static boolean isText(Target owner, String key) {
        return owner.options().stream().anyMatch(option -> option.key().equals(key) && option.isText());
    }

    private void refuseForeignLayout(IrModule module, Target chosen) {
        for (String entry : chosen.layout(module).foreignEntries()) {
            diagnostics.error(
                    Kind.UNSUPPORTED,
                    module.spanOf(IrModule.Header.DATA_LAYOUT),
                    chosen.label() + " is little-endian and its null pointers are zero, against the layout's '"
                            + Spelling.readable(entry) + "'");
        }
    }

    private void runSteps(IrModule module, Target chosen, List<String> names) {
        if (trace != null) trace.parsed(module);

        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            // They would only stumble over what was refused.
            if (diagnostics.hasErrors() && chosen.binarySteps().contains(name)) continue;
            if (trace != null) trace.starting(name, i, names.size());
            PassContext context = context(module, chosen, name);
            var printer = chosen.printers().get(name);
            if (printer != null) {
                printed.append(printer.apply(context));
                continue;
            }
            Optional<Emitter> emitter =
                    chosen.emitter().filter(last -> last.name().equals(name));
            if (emitter.isPresent()) {
                emit(emitter.get(), context);
                return;
            }
            Pass pass = chosen.passes().stream()
                    .filter(each -> each.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> Rejection.unsupported(chosen.label() + " has no pass named " + name));
            Changes changes = pass.run(context);
            if (trace != null) trace.passed(pass, changes, module);
            afterPass.accept(pass, module);
        }
        program = () -> IrProgram.of(chosen.dialect(module));
        if (unprinted) definingPasses = chosen.definingPasses(module);
        else show(module);
    }

    private void emit(Emitter emitter, PassContext context) {
        if (take(emitter.body().apply(context)) && trace != null)
            trace.emitted(emitter, requireNonNull(listing), context.module());
    }

    /** True if its listing was wanted. */
    private boolean take(Emitter.Emission emission) {
        moduleTables.addAll(emission.moduleTables());
        binary = emission.binary();
        program = emission.program();
        if (unprinted || (binary != null && binaryOnly)) return false;
        listing = emission.listing().get();
        return true;
    }

    private void show(IrModule module) {
        step = "the printer";
        listing = trace == null ? Printer.print(module) : trace.finish(module);
    }

    private PassContext context(IrModule module, Target owner, String pass) {
        step = pass;
        return new PassContext(
                module, diagnostics, pass, owner.layout(module), options, refused, omissions, trace != null);
    }
}
