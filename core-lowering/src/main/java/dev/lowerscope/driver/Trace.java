package dev.lowerscope.driver;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.Changes;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.target.Emitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the stages of a lowering. Most passes change nothing, and their stages share one listing. */
final class Trace {
    private final Tracer tracer;
    private final List<Stage> stages = new ArrayList<>();

    /** The module as it is now; null if it has changed since it was last printed. */
    private @Nullable Listing current;

    Trace(Tracer tracer) {
        this.tracer = tracer;
    }

    List<Stage> stages() {
        return List.copyOf(stages);
    }

    void read(IrModule module) {
        tracer.read(module);
    }

    void assembled(Listing listing) {
        stages.add(new Stage(Stage.PARSED, "The source as it was understood", 0, 0, listing));
    }

    void parsed(IrModule module) {
        stages.add(new Stage(Stage.PARSED, "The source as it was understood", 0, 0, keep(Stage.PARSED, module)));
    }

    void starting(String step, int index, int steps) {
        tracer.starting(step, (index + 1.0) / (steps + 1));
    }

    void passed(Pass pass, Changes changes, IrModule module) {
        if (!changes.isEmpty()) current = null;
        int removed = changes.removedInstructions();
        stages.add(
                new Stage(pass.name(), pass.summary(), changes.growth() + removed, removed, keep(pass.name(), module)));
    }

    void emitted(Emitter emitter, Listing listing, IrModule module) {
        int written = listing.origins().size();
        stages.add(new Stage(
                emitter.name(),
                emitter.summary(),
                written,
                module.instructions().size(),
                listing));
    }

    /** The last stage is kept whatever the tracer wants. */
    Listing finish(IrModule module) {
        Listing last = print(module);
        stages.add(stages.remove(stages.size() - 1).with(last));
        return last;
    }

    private @Nullable Listing keep(String stage, IrModule module) {
        return tracer.keeps(stage) ? print(module) : null;
    }

    private Listing print(IrModule module) {
        if (current == null) current = Printer.print(module, Listing.Writer.withStatements());
        return current;
    }
}
