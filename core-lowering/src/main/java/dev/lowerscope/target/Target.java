package dev.lowerscope.target;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.table.TableFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A back end. It describes itself as data, so that the window and the command line need not know it. Targets are found
 * with {@link java.util.ServiceLoader}, and are immutable.
 */
public interface Target {

    /** The name on the command line. */
    String id();

    String label();

    boolean claims(String triple);

    /** How the names of its own intrinsics start. */
    default String intrinsicPrefix() {
        return "llvm." + id() + ".";
    }

    /** What lit tests require by name where this target is at hand, with some of the user's programs. */
    default Set<String> litFeatures(Predicate<Tool> found) {
        return Set.of(id() + "-registered-target");
    }

    /** The data layout of a module that names none. */
    String dataLayout();

    /** How this target lays out the module's types in memory. Each pass asks anew. */
    default DataLayout layout(IrModule module) {
        String stated = module.get(IrModule.Header.DATA_LAYOUT);
        return new DataLayout(stated.isEmpty() ? dataLayout() : stated);
    }

    /** For notations of its own. LLVM's text is read for every target. */
    default List<ModuleReader> readers() {
        return List.of();
    }

    List<Option> options();

    /** The value of each option that the module implies. */
    Map<String, String> presets(IrModule module);

    /** Those that a triple implies by itself. */
    default Map<String, String> presets(String triple) {
        IrModule empty = new IrModule(false);
        empty.header().put(IrModule.Header.TRIPLE, new IrModule.Setting(triple, Origin.NONE));
        return presets(empty);
    }

    /** Makes the module say what the chosen options say, and reports what it had to assume. */
    void configure(PassContext context, Map<String, String> chosen);

    /** Checks what is this target's own in a module that is valid IR. */
    default void check(PassContext context) {}

    /** Whether the module is in the target's form already, so that it is shown as it is. */
    default boolean isLowered(IrModule module) {
        return false;
    }

    /** The steps from IR to IR, in order. */
    List<Pass> passes();

    /** The choices of an option that can make a difference, given the values of all. */
    default List<String> offered(Option option, Map<String, String> values) {
        return option.choices();
    }

    /** The step after the passes; none if the result is always LLVM IR. */
    default Optional<Emitter> emitter() {
        return Optional.empty();
    }

    /** The steps that run only if the binary form is asked for. Without them the result is LLVM IR. */
    default Set<String> binarySteps() {
        return Set.of();
    }

    /** The steps that run unless others are chosen. */
    default List<String> pipeline(boolean binary) {
        return steps().stream()
                .filter(step -> binary || !binarySteps().contains(step))
                .toList();
    }

    /** Passes outside the pipeline that change nothing and give a text, by name. */
    default Map<String, Function<PassContext, String>> printers() {
        return Map.of();
    }

    /** The names of all passes, and the emitter's. */
    default List<String> steps() {
        return Stream.concat(
                        passes().stream().map(Pass::name), emitter().stream().map(Emitter::name))
                .toList();
    }

    /** What is worth knowing at a glance about the module that the passes leave. */
    default List<ModuleTable> describe(IrModule module) {
        return List.of();
    }

    /** The passes without which something in the module has no meaning. A run takes what they leave for the source. */
    default List<String> definingPasses(IrModule module) {
        return List.of();
    }

    /** What a module means at any of its stages, so that it can be run. */
    default Dialect dialect(IrModule module) {
        return new Dialect(module, layout(module));
    }

    /**
     * Reads a file in the binary form of its results. Empty if the bytes are of another kind.
     *
     * @throws dev.lowerscope.source.Rejection if they are malformed
     */
    default Optional<Disassembly> disassemble(String name, byte[] bytes) {
        return Optional.empty();
    }

    /** None if its results are LLVM IR, or cannot be read. */
    default Optional<Assembler> assembler() {
        return Optional.empty();
    }

    OpTable opTable();

    default ExternalTools tools() {
        return ExternalTools.NONE;
    }

    /** This target with a user's rows laid over its table. Bad rows are reported and left out. */
    Target withRows(SourceText rows, Diagnostics diagnostics);

    /** The targets, with the rows laid over the table of the one that they are for. */
    static List<Target> layOver(List<Target> targets, SourceText rows, Diagnostics diagnostics) {
        TableFile.Line wanted = TableFile.targetOf(rows);
        List<String> ids = targets.stream().map(Target::id).toList();
        String problem = "this table is for " + wanted.value() + ", not for " + Words.either(ids);
        String remedy = "the line after the format names the target, as in: target " + ids.get(0);
        if (!ids.contains(wanted.value())) diagnostics.error(Kind.OP_TABLE, wanted.span(), problem, remedy);
        return targets.stream()
                .map(target -> target.id().equals(wanted.value()) ? target.withRows(rows, diagnostics) : target)
                .toList();
    }

    static Optional<Target> named(String id) {
        return all().stream().filter(target -> target.id().equals(id)).findFirst();
    }

    static List<Target> all() {
        return ServiceLoader.load(Target.class, Target.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
