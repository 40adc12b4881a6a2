package dev.lowerscope.ui;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A target that the window has never heard of, with an emitter, a binary, an option of several choices, and a pass that fails. */
final class ToyTarget implements Target {
    static final String FEATURES = "features";

    @Override
    public String id() {
        return "toy";
    }

    @Override
    public String label() {
        return "Toy";
    }

    @Override
    public boolean claims(String triple) {
        return triple.equals("toy");
    }

    @Override
    public String dataLayout() {
        return "e";
    }

    @Override
    public List<Option> options() {
        return List.of(new Option(FEATURES, "Features", List.of("bug", "calls", "more"), true));
    }

    @Override
    public Map<String, String> presets(IrModule module) {
        return Map.of(FEATURES, "");
    }

    @Override
    public void configure(PassContext context, Map<String, String> chosen) {}

    @Override
    public void check(PassContext context) {
        context.forEachInstruction(instruction -> {
            if (instruction.isCall() && !context.option(FEATURES).contains("calls"))
                throw new Rejection(Kind.UNSUPPORTED, "calls are off")
                        .fixedBy(new Diagnostic.Fix("Allow calls", FEATURES, "calls"));
        });
    }

    @Override
    public boolean isLowered(IrModule module) {
        return false;
    }

    @Override
    public List<Pass> passes() {
        return List.of(
                Pass.ofModule("idle", "Does nothing", context -> {}), Pass.ofModule("frail", "May fail", context -> {
                    if (context.option(FEATURES).contains("bug")) throw new IllegalStateException("as asked");
                }));
    }

    @Override
    public Optional<Emitter> emitter() {
        return Optional.of(new Emitter("write", "Writes the opcodes", context -> {
            Listing.Writer writer = new Listing.Writer();
            context.forEachInstruction(instruction ->
                    writer.line(instruction.opcode().name(), context.origin(instruction.span(), "opcode")));
            Listing listing = writer.finish(new Notation("toy", Pattern.compile("(?<OPCODE>\\w+)")));
            return new Emitter.Emission(
                    () -> listing, new Emitter.Binary("bin", () -> new byte[] {1, 2, 3}), List.of());
        }));
    }

    @Override
    public List<ModuleTable> describe(IrModule module) {
        return List.of();
    }

    @Override
    public OpTable opTable() {
        return Target.all().get(0).opTable();
    }

    @Override
    public Target withRows(SourceText rows, Diagnostics diagnostics) {
        return this;
    }
}
