package dev.lowerscope.pass;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.analysis.Verifier;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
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
    private final SourceText source;
    private final Diagnostics diagnostics = new Diagnostics();
    private final Set<Span> refused = new HashSet<>();
    private final List<Stage> stages = new ArrayList<>();
    private String step = "the parser";
    private @Nullable Listing listing;
    private @Nullable Target target;
    private Map<String, String> presets = Map.of();
    private final Map<String, String> options = new HashMap<>();
    private final List<Sheet> sheets = new ArrayList<>();
    private Emitter.@Nullable Binary binary;

    private Driver(SourceText source) {
        this.source = source;
    }

    /** Parses and prints, without verifying. */
    public static Outcome print(SourceText source) {
        Driver driver = new Driver(source);
        return driver.run(driver::show);
    }

    /** Parses and verifies. A target that claims the triple adds its own checks. */
    public static Outcome check(SourceText source, List<Target> targets) {
        Driver driver = new Driver(source);
        return driver.run(module -> {
            if (!driver.verify(module)) return;
            claimant(targets, module).ifPresent(target -> {
                driver.options.putAll(target.presets(module));
                target.check(driver.context(module, target, "check"));
            });
        });
    }

    public static Outcome lower(SourceText source, Request request) {
        return lower(source, request, (pass, module) -> {});
    }

    /** {@code afterPass} sees the module after each pass, and must not change it. */
    public static Outcome lower(SourceText source, Request request, BiConsumer<Pass, IrModule> afterPass) {
        Driver driver = new Driver(source);
        return driver.run(module -> driver.lower(module, request, afterPass));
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
            diagnostics.add(new Diagnostic(
                    Severity.ERROR,
                    Kind.LIMIT,
                    Span.NONE,
                    "out of memory in " + step,
                    "give Java more, as in java -Xmx8g -jar"));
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
                source, diagnostics.list(), listing, binary, target, presets, List.copyOf(stages), List.copyOf(sheets));
    }

    private boolean verify(IrModule module) {
        step = "the verifier";
        Verifier.verify(module, diagnostics);
        return !diagnostics.hasErrors();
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
        String layout = module.get(IrModule.Header.DATA_LAYOUT);
        return new PassContext(
                module,
                diagnostics,
                pass,
                new DataLayout(layout.isEmpty() ? owner.dataLayout() : layout),
                options,
                refused);
    }

    private void lower(IrModule module, Request request, BiConsumer<Pass, IrModule> afterPass) {
        if (!verify(module)) return;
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
        chosen.check(context);
        if (!asItIs) Upgrade.run(module, context.layout());
        for (String name : asItIs ? List.<String>of() : requireNonNullElse(request.passes(), chosen.steps())) {

            Optional<Emitter> emitter =
                    chosen.emitter().filter(last -> last.name().equals(name));
            if (emitter.isPresent()) {
                emit(emitter.get(), context(module, chosen, name));
                break;
            }
            Pass pass = pass(chosen, name);
            runPass(pass, context(module, chosen, name));
            afterPass.accept(pass, module);
            if (name.equals(request.shownPass())) show(module);
        }
        if (listing == null) show(module);
        sheets.addAll(0, chosen.describe(module));
    }

    private static Pass pass(Target target, String name) {
        return target.passes().stream()
                .filter(pass -> pass.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Rejection(Kind.UNSUPPORTED, target.label() + " has no pass named " + name));
    }

    private void emit(Emitter emitter, PassContext context) {
        int consumed = context.module().instructions().size();
        Emitter.Emission emission = emitter.body().apply(context);
        stages.add(new Stage(
                emitter.name(), emitter.summary(), emission.listing().origins().size(), consumed));
        sheets.addAll(emission.sheets());
        if (listing != null) return;
        listing = emission.listing();
        binary = emission.binary();
    }

    private void runPass(Pass pass, PassContext context) {
        List<Instruction> before = context.module().instructions();
        pass.body().accept(context);
        int kept = (int) before.stream().filter(Instruction::isPlaced).count();
        stages.add(new Stage(
                pass.name(), pass.summary(), context.module().instructions().size() - kept, before.size() - kept));
    }
}
