package dev.lowerscope.lit;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.analysis.Effects;
import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a test of one function: that, what it needs, a RUN line and checks. */
public final class FunctionTest {
    private FunctionTest() {}

    /** Throws an {@link IllegalArgumentException} with a reason for the user. {@code name} is the function's as it is written, without its sigil. */
    public static String of(SourceText source, String name, Bench bench, Setup setup) {
        SourceText alone = extract(source, name, false);
        Listing result = Driver.lower(alone, setup.request(bench.targets())).listing();
        // A shader's pipeline drops what no entry point calls.
        boolean dropped = result == null
                || (result.notation().hasBlocks()
                        && Page.of(alone, result).outline().entries().isEmpty());
        return CheckWriter.update(dropped ? extract(source, name, true) : alone, null, bench, setup);
    }

    private static SourceText extract(SourceText source, String name, boolean withCallers) {
        Diagnostics errors = new Diagnostics();
        IrModule module = Parser.parse(source, errors);
        if (errors.hasErrors()) throw new IllegalArgumentException("the file has errors");
        Function wanted = module.definitions().stream()
                .filter(function -> Printer.operand(function).equals("@" + name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no function is named @" + name));
        CallGraph calls = new CallGraph(module);
        List<Value> roots = new ArrayList<>(List.of(wanted));
        if (withCallers)
            module.definitions().stream()
                    .filter(entry -> Effects.isEntryPoint(entry)
                            && calls.reachableFrom(entry).contains(wanted))
                    .limit(1)
                    .forEach(roots::add);
        DebugInfo.strip(module);
        Set<Value> needed = Reachability.from(roots, FunctionTest::mentionedBy);
        keepMetadataOf(needed, module);
        module.globals().stream().filter(global -> !needed.contains(global)).forEach(module::remove);
        module.header().remove(IrModule.Header.SOURCE_FILENAME);
        module.looseMetadata().clear();
        DeadCode.removeUnusedStructs(module);
        return new SourceText(source.name(), Printer.print(module).text());
    }

    private static List<Value> mentionedBy(Value value) {
        Stream<? extends User> users = value instanceof Function function
                ? Stream.concat(Stream.of(function), function.instructions().stream())
                : Stream.of((User) value);
        return users.flatMap(user -> user.operands().stream())
                .filter(Constant.class::isInstance)
                .toList();
    }

    /** A node about other functions, or about variables of which none is needed, goes. One that stays needs all that it names. */
    private static void keepMetadataOf(Set<Value> needed, IrModule module) {
        module.namedMetadata().remove("llvm.ident");
        module.namedMetadata()
                .replaceAll((name, named) -> new Metadata.Named(
                        name,
                        named.nodes().stream()
                                .filter(node -> {
                                    List<Value> globals = new ArrayList<>();
                                    MetadataNode.forEachValue(
                                            List.of(node),
                                            value -> globals.addAll(Reachability.from(
                                                    List.of(value),
                                                    each -> each instanceof Constant constant
                                                                    && !(each instanceof Global)
                                                            ? constant.operands()
                                                            : List.of())));
                                    globals.removeIf(value -> !(value instanceof Global));
                                    boolean kept = globals.isEmpty()
                                            || globals.stream().anyMatch(needed::contains);
                                    if (kept) Reachability.extend(needed, globals, FunctionTest::mentionedBy);
                                    return kept;
                                })
                                .toList(),
                        named.origin()));
        module.namedMetadata().values().removeIf(named -> named.nodes().isEmpty());
    }
}
