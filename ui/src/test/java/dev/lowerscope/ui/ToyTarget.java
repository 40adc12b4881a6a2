package dev.lowerscope.ui;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ModuleReader;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A target that no other code has heard of: it has a reader, an emitter, a binary, a flag, and a pass that fails. */
public final class ToyTarget implements Target {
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

    /** Its notation is {@code toy NAME}, which declares a function. */
    @Override
    public List<ModuleReader> readers() {
        return List.of(new ModuleReader() {
            @Override
            public boolean claims(SourceText source) {
                return source.text().startsWith("toy ");
            }

            @Override
            public IrModule read(SourceText source, Diagnostics diagnostics) {
                IrModule module = new IrModule(false);
                module.declare(
                        source.line(0).substring("toy ".length()),
                        FunctionType.taking(BasicType.VOID, List.of()),
                        AttributeSet.EMPTY,
                        Origin.written(new Span(source, 0, source.line(0).length())));
                return module;
            }
        });
    }

    @Override
    public List<Option> options() {
        return List.of(new Option(
                FEATURES,
                "Features",
                () -> List.of("bug", "calls", "more"),
                Option.Form.SEVERAL,
                new Option.Flag("mattr", "+A,+B", "The features of the toy.")));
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
                throw new Rejection(Kind.invalid("toy-call"), "calls are off")
                        .fixedBy(new Fix.Choice("Allow calls", FEATURES, "calls"));
        });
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
                    () -> listing, new Emitter.Binary("bin", () -> new byte[] {1, 2, 3}), List.of(), null);
        }));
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
