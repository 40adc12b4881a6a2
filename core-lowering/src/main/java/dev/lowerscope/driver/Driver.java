package dev.lowerscope.driver;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.analysis.Verifier;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.transform.memory.ElementwiseAtomics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a source through parser, verifier, passes and printer. */
public final class Driver {
    /** A list that can be filtered has room for many more diagnostics than a terminal. */
    private static final int TRACED_DIAGNOSTICS = 100_000;

    private final SourceText source;
    private final @Nullable Tracer tracer;
    private final Diagnostics diagnostics;
    private final Set<Span> refused = new HashSet<>();
    private final List<Stage> stages = new ArrayList<>();
    private String step = "the parser";
    private @Nullable Listing listing;
    private @Nullable Target target;
    private String triple = "";
    private Map<String, String> presets = Map.of();
    private final Map<String, String> options = new HashMap<>();
    private final List<ModuleTable> moduleTables = new ArrayList<>();
    private Emitter.@Nullable Binary binary;
    private boolean binaryOnly;

    private Driver(SourceText source) {
        this(source, null);
    }

    private Driver(SourceText source, @Nullable Tracer tracer) {
        this.source = source;
        this.tracer = tracer;
        this.diagnostics = new Diagnostics(tracer == null ? Diagnostics.LIMIT : TRACED_DIAGNOSTICS);
    }

    /** Parses and prints, without verifying. */
    public static Outcome print(SourceText source) {
        Driver driver = new Driver(source);
        return driver.run(driver::show);
    }

    /** Parses and verifies. A target that claims the triple adds its own checks. */
    public static Outcome check(SourceText source, List<Target> targets) {
        Driver driver = new Driver(source);
        return driver.runVerified(module -> claimant(targets, module).ifPresent(target -> {
            driver.options.putAll(target.presets(module));
            target.check(driver.context(module, target, "check"));
        }));
    }

    public static Outcome lower(SourceText source, Request request) {
        return lower(source, request, (pass, module) -> {});
    }

    /** Spares the work of a listing where the result has a binary form. */
    public static Outcome assemble(SourceText source, Request request) {
        Driver driver = new Driver(source);
        driver.binaryOnly = true;
        return driver.runVerified(module -> driver.lower(module, request, (pass, unused) -> {}));
    }

    /** {@code afterPass} sees the module after each pass, and must not change it. */
    public static Outcome lower(SourceText source, Request request, BiConsumer<Pass, IrModule> afterPass) {
        Driver driver = new Driver(source);
        return driver.runVerified(module -> driver.lower(module, request, afterPass));
    }

    /**
     * Lowers, and keeps the listings of the last stage and of those that the tracer asks for. The stages start with
     * {@link Stage#PARSED}, and those before a failure are all there.
     */
    public static Outcome trace(SourceText source, Request request, Tracer tracer) {
        Driver driver = new Driver(source, tracer);
        return driver.runVerified(module -> driver.lower(module, request, (pass, unused) -> {}));
    }

    private Outcome run(Consumer<IrModule> afterParsing) {
        try {
            IrModule module = Parser.parse(source, diagnostics);
            if (!diagnostics.hasErrors()) afterParsing.accept(module);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (Rejection rejection) {
            diagnostics.add(rejection.toDiagnostic(Span.NONE));
        } catch (StackOverflowError tooDeep) {
            diagnostics.error(Kind.LIMIT, Span.NONE, "the module is nested too deeply for " + step);
        } catch (OutOfMemoryError tooLarge) {
            diagnostics.add(Diagnostic.outOfMemory(step));
        } catch (RuntimeException bug) {
            String place = Arrays.stream(bug.getStackTrace())
                    .limit(4)
                    .map(Object::toString)
                    .collect(joining(" < "));
            diagnostics.add(new Diagnostic(
                    Severity.ERROR,
                    Kind.INTERNAL,
                    Span.NONE,
                    "Lowerscope failed in " + step + ": " + bug,
                    "this is our bug, not yours; please report it with the input and this: " + place));
        }
        return new Outcome(
                source,
                diagnostics.list(),
                listing,
                binary,
                target,
                triple,
                presets,
                List.copyOf(stages),
                List.copyOf(moduleTables));
    }

    private Outcome runVerified(Consumer<IrModule> afterVerifying) {
        return run(parsed -> {
            step = "the verifier";
            Verifier.Verdict verdict = Verifier.verify(parsed, diagnostics);
            if (!verdict.sound()) return;
            IrModule module = parsed;
            if (parsed.hasByteTypes()) {
                module = ByteTypes.asIntegers(source);
                verdict = Verifier.verify(module, diagnostics);
                if (!verdict.sound()) return;
            }
            // They have been reported, and the rest of the module is still worth seeing.
            module.calls(verdict.misfits()::contains).forEach(call -> refused.add(call.span()));
            verdict.misfits().forEach(Function::setUnknownIntrinsic);
            afterVerifying.accept(module);
        });
    }

    private void show(IrModule module) {
        step = "the printer";
        listing = Printer.print(module);
    }

    private static Optional<Target> claimant(List<Target> targets, IrModule module) {
        String triple = module.get(IrModule.Header.TRIPLE);
        return targets.stream()
                .filter(target -> triple.isEmpty() || target.claims(triple))
                .findFirst();
    }

    private static Rejection unclaimed(IrModule module) {
        return new Rejection(
                Kind.UNSUPPORTED,
                module.spanOf(IrModule.Header.TRIPLE),
                "there is no target for the triple " + module.get(IrModule.Header.TRIPLE),
                "choose a target to lower the module all the same");
    }

    private PassContext context(IrModule module, Target owner, String pass) {
        step = pass;
        return new PassContext(module, diagnostics, pass, owner.layout(module), options, refused);
    }

    private void lower(IrModule module, Request request, BiConsumer<Pass, IrModule> afterPass) {
        // In the window it is a new tab; on a command line it is what a failed step has left.
        if (tracer == null && source.text().isBlank())
            diagnostics.add(new Diagnostic(
                    Severity.WARNING,
                    Kind.ASSUMED,
                    Span.NONE,
                    "the file is empty, so it is lowered as a module with nothing in it",
                    "the program that wrote it may have failed"));
        String ownTriple = module.get(IrModule.Header.TRIPLE);
        if (!request.triple().isEmpty()) {
            module.header()
                    .put(
                            IrModule.Header.TRIPLE,
                            new IrModule.Setting(
                                    request.triple(), Origin.written(module.spanOf(IrModule.Header.TRIPLE))));
        }
        Target chosen = request.anyTriple()
                ? request.targets().get(0)
                : claimant(request.targets(), module).orElseThrow(() -> unclaimed(module));
        target = chosen;
        presets = chosen.presets(module);
        Map<String, String> choices = new HashMap<>(request.options());
        choices.keySet().retainAll(chosen.options().stream().map(Option::key).toList());
        options.putAll(presets);
        options.putAll(choices);
        PassContext context = context(module, chosen, "configure");
        boolean asItIs = request.passes() == null && chosen.isLowered(module);
        if (asItIs) {
            diagnostics.add(new Diagnostic(
                    Severity.NOTE,
                    Kind.ASSUMED,
                    Span.NONE,
                    "this is " + chosen.label() + " already, so it is checked and shown as it is",
                    null));
        } else {
            chosen.configure(context, choices);
        }
        refuseForeignLayout(module, chosen);
        chosen.check(context);
        if (!asItIs) {
            Upgrade.run(module, chosen.layout(module));
            ElementwiseAtomics.split(context(module, chosen, Stage.PARSED));
        }
        if (!module.get(IrModule.Header.TRIPLE).equals(ownTriple)) triple = module.get(IrModule.Header.TRIPLE);
        runSteps(
                module,
                chosen,
                asItIs ? List.of() : requireNonNullElse(request.passes(), chosen.steps()),
                (pass, unused) -> {
                    afterPass.accept(pass, module);
                    if (pass.name().equals(request.shownPass())) show(module);
                });
        if (listing == null && binary == null) show(module);
        moduleTables.addAll(0, chosen.describe(module));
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

    private void runSteps(IrModule module, Target chosen, List<String> names, BiConsumer<Pass, IrModule> afterPass) {
        if (tracer != null)
            record(
                    tracer,
                    new Stage(Stage.PARSED, "The source as it was understood", 0, 0, null),
                    module,
                    names.isEmpty());
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (tracer != null) tracer.starting(name, (i + 1.0) / (names.size() + 1));

            Optional<Emitter> emitter =
                    chosen.emitter().filter(last -> last.name().equals(name));
            if (emitter.isPresent()) {
                emit(emitter.get(), context(module, chosen, name));
                break;
            }
            Pass pass = pass(chosen, name);
            if (tracer == null) pass.run(context(module, chosen, name));
            else record(tracer, runCounting(pass, context(module, chosen, name)), module, i == names.size() - 1);
            afterPass.accept(pass, module);
        }
    }

    private void record(Tracer wishes, Stage stage, IrModule module, boolean last) {
        if (!last && !wishes.keeps(stage.pass())) {
            stages.add(stage);
            return;
        }
        Listing printed = Printer.print(module);
        // Most passes change nothing, and their stages share one listing.
        Listing previous =
                stages.isEmpty() ? null : stages.get(stages.size() - 1).listing();
        Listing kept = previous != null && previous.text().equals(printed.text()) ? previous : printed;
        stages.add(stage.with(kept));
        if (last) listing = kept;
    }

    private static Pass pass(Target target, String name) {
        return target.passes().stream()
                .filter(pass -> pass.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Rejection(Kind.UNSUPPORTED, target.label() + " has no pass named " + name));
    }

    private void emit(Emitter emitter, PassContext context) {
        Emitter.Emission emission = emitter.body().apply(context);
        moduleTables.addAll(emission.moduleTables());
        if (listing != null) return;
        binary = emission.binary();
        if (binary != null && binaryOnly) return;
        listing = emission.listing().get();
        if (tracer != null)
            stages.add(new Stage(
                    emitter.name(),
                    emitter.summary(),
                    listing.origins().size(),
                    context.module().instructions().size(),
                    listing));
    }

    @SuppressWarnings("ReferenceEquality")
    private static Stage runCounting(Pass pass, PassContext context) {
        // A function that a pass leaves alone keeps its snapshot, and need not be walked.
        Map<Function, List<Instruction>> before = new HashMap<>();
        context.module().functions().forEach(function -> before.put(function, function.instructions()));
        pass.run(context);
        int removed = 0;
        int growth = 0;
        for (var old : before.entrySet()) {
            growth -= old.getValue().size();
            if (old.getKey().instructions() != old.getValue())
                removed += (int)
                        old.getValue().stream().filter(each -> !each.isPlaced()).count();
        }
        for (Function function : context.module().functions())
            growth += function.instructions().size();
        return new Stage(pass.name(), pass.summary(), growth + removed, removed, null);
    }
}
