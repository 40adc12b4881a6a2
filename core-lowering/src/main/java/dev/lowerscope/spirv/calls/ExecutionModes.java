package dev.lowerscope.spirv.calls;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.table.Entry;
import java.util.ArrayList;
import java.util.List;

/** The module's list of execution modes. Each node holds an entry point, a mode's number and its operands. */
public final class ExecutionModes {
    private static final String LIST = "spirv.ExecutionMode";

    private ExecutionModes() {}

    public static List<MetadataNode> of(IrModule module) {
        return module.metadata(LIST);
    }

    public static void add(PassContext context, Function entry, Entry mode, long... operands) {
        List<Metadata> words = new ArrayList<>(List.of(new Metadata.OfValue(entry), Metadata.i32(mode.number())));
        for (long operand : operands) words.add(Metadata.i32(operand));
        Origin origin = context.origin(entry.span(), "execution mode " + mode.name());
        List<MetadataNode> modes = new ArrayList<>(of(context.module()));
        modes.add(MetadataNode.tuple(words, origin));
        context.module().setMetadata(LIST, modes, origin);
    }
}
