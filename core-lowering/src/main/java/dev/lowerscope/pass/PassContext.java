package dev.lowerscope.pass;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What one run of one pass works with. */
public final class PassContext {
    private final IrModule module;
    private final Diagnostics diagnostics;
    private final String pass;
    private final DataLayout layout;
    private final Map<String, String> options;
    private final boolean inspected;
    private final Omissions omissions;
    /** Shared by the passes of a run, so that an instruction that one refused is not refused again by the next. */
    private final Set<Span> refused;

    public PassContext(
            IrModule module,
            Diagnostics diagnostics,
            String pass,
            DataLayout layout,
            Map<String, String> options,
            Set<Span> refused,
            Omissions omissions,
            boolean inspected) {
        this.omissions = omissions;
        this.inspected = inspected;
        this.options = options;
        this.module = module;
        this.diagnostics = diagnostics;
        this.pass = pass;
        this.layout = layout;
        this.refused = refused;
    }

    public IrModule module() {
        return module;
    }

    public Diagnostics diagnostics() {
        return diagnostics;
    }

    public DataLayout layout() {
        return layout;
    }

    /** Changes the module's {@code target datalayout}. The passes after this one see the new layout. */
    public void setLayout(String text, String rule) {
        set(IrModule.Header.DATA_LAYOUT, text, rule);
    }

    public void set(IrModule.Header line, String text, String rule) {
        module.header().put(line, new IrModule.Setting(text, origin(module.spanOf(line), rule)));
    }

    /** Whether the window will show the result, and so wants what only it shows. */
    public boolean isInspected() {
        return inspected;
    }

    /** A writer for the result. Only one that the window will show keeps an object for each line. */
    public Listing.Writer listingWriter() {
        return inspected ? Listing.Writer.withStatements() : new Listing.Writer();
    }

    /** The value of one of the target's options: the one chosen, else the one that the module implies. */
    public String option(String key) {
        return options.getOrDefault(key, "");
    }

    public Origin origin(Span span, String rule) {
        return new Origin(span, pass, rule);
    }

    /** The origin of what a rule makes of an instruction, which keeps that instruction's history. */
    public Origin origin(Instruction source, String rule) {
        return source.origin().then(pass, rule);
    }

    /** A builder that inserts, just before an instruction, what a rule makes of it. */
    public IrBuilder before(Instruction source, String rule) {
        return before(source, source, rule);
    }

    /** A builder that inserts what a rule makes of {@code source} somewhere else. */
    public IrBuilder before(Instruction following, Instruction source, String rule) {
        return new IrBuilder(module, following, source, pass, rule);
    }

    /** The same at the start of the function, where stack slots stand. */
    public IrBuilder atEntry(Instruction source, String rule) {
        return before(source.function().entry().afterPhis(), source, rule);
    }

    /** Replaces the instruction with what the rule builds. */
    public void replace(Instruction instruction, String rule, java.util.function.Function<IrBuilder, Value> build) {
        instruction.replaceWith(build.apply(before(instruction, rule)));
    }

    /** The calls of an intrinsic, whatever its overload. */
    public List<Instruction> callsOf(String intrinsic) {
        return module.calls(callee -> callee.intrinsic().equals(intrinsic));
    }

    /** Visits the instructions of the module in order, except those that an earlier visit erased. */
    public void forEachInstruction(Consumer<Instruction> visit) {
        for (Function function : module.functions()) forEach(function.instructions(), visit);
    }

    /** A {@link Rejection} becomes an error at the instruction, and the work goes on with the next. */
    public void forEach(List<Instruction> instructions, Consumer<Instruction> visit) {
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            Cancellation.check();
            if (!instruction.isPlaced()) continue;
            try {
                visit.accept(instruction);
            } catch (Rejection rejection) {
                refuse(instruction, rejection);
            }
        }
    }

    /** From the end, so that no instruction moves to a new block twice where the visits split blocks. */
    public void forEachBackwards(List<Instruction> instructions, Consumer<Instruction> visit) {
        List<Instruction> reversed = new ArrayList<>(instructions);
        Collections.reverse(reversed);
        forEach(reversed, visit);
    }

    public void refuse(Instruction instruction, Rejection why) {
        String where =
                instruction.isPlaced() ? "in function " + instruction.function().label() + ": " : "";
        Diagnostic diagnostic = why.toDiagnostic(instruction.span(), where);
        if (!refused.add(diagnostic.span())) return;
        // An intrinsic of a later LLVM costs one message, however often it is called.
        String intrinsic = instruction.intrinsic();
        if (diagnostic.kind().equals(Kind.UNSUPPORTED)
                && !intrinsic.isEmpty()
                && Intrinsics.signatures(intrinsic).isEmpty())
            diagnostics.addFirstOn(intrinsic + ": " + why.getMessage(), diagnostic);
        else diagnostics.add(diagnostic);
    }

    /** Warns of an instruction, unless a pass has refused it already. */
    public void warn(Instruction instruction, Kind kind, String message, String remedy) {
        if (!refused.contains(instruction.span())) diagnostics.warn(kind, instruction.span(), message, remedy);
    }

    /** Notes for the Module panel that something is left out which changes no value. */
    public void drop(Span place, String what, String why) {
        omissions.add(place, what, why);
    }

    public void attempt(Span unit, Runnable work) {
        diagnostics.attempt(unit, work);
    }

    /** Reports a problem that is not an instruction's. */
    public void refuse(Span span, Rejection why) {
        diagnostics.add(why.toDiagnostic(span));
    }

    /** Removes the declarations of intrinsics that were called before the work and are not any more. */
    public void droppingSpentIntrinsics(Runnable work) {
        droppingSpent(Function::isIntrinsic, work);
    }

    void droppingSpent(Predicate<Function> spendable, Runnable work) {
        Set<Function> idle = module.functions().stream()
                .filter(function -> !function.isUsed())
                .collect(Collectors.toSet());
        work.run();
        for (Function function : module.functions()) {
            if (spendable.test(function) && !function.isUsed() && !idle.contains(function)) module.remove(function);
        }
    }
}
