package dev.lowerscope.spirv.emit;

import static dev.lowerscope.ir.metadata.DebugInfo.bytes;
import static dev.lowerscope.ir.metadata.DebugInfo.number;
import static dev.lowerscope.ir.metadata.DebugInfo.word;

import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.module.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files, scopes and variables of a module's debug info, each translated when it is first needed. */
final class DebugScopes {
    private static final int VERSION = 100;
    private static final int LOCAL = 0x4;
    private static final int DEFINITION = 0x8;
    private static final int OPTIMIZED = 0x2000;
    private static final Map<String, String> LANGUAGES = Words.pairs(
            "DW_LANG_OpenCL=OpenCL_C DW_LANG_HLSL=HLSL DW_LANG_CPP_for_OpenCL=CPP_for_OpenCL DW_LANG_SYCL=SYCL");

    /** The operations of an expression, in the order of the set's numbers. */
    private static final List<String> OPERATIONS =
            Words.split("deref plus minus plus_uconst bit_piece swap xderef stack_value constu LLVM_fragment", " ");

    private static final Map<String, Integer> OPERANDS =
            Map.of("plus_uconst", 1, "constu", 1, "bit_piece", 2, "LLVM_fragment", 2);

    final DebugSet set;
    private final DebugTypes types;
    private final MetadataNode firstUnit;
    private final Map<MetadataNode, Op> known = new HashMap<>();
    private final Map<String, Op> sources = new HashMap<>();
    private final Map<List<Metadata>, Optional<Op>> expressions = new HashMap<>();

    /** A type may lie in the function that takes it. No instruction may refer ahead, so it then counts as the unit's. */
    private final Set<MetadataNode> underway = new HashSet<>();

    DebugScopes(DebugSet set, MetadataNode firstUnit) {
        this.set = set;
        this.firstUnit = firstUnit;
        types = new DebugTypes(this);
    }

    private Op once(MetadataNode node, Supplier<Op> translation) {
        Op op = known.get(node);
        if (op == null) {
            underway.add(node);
            op = set.out.within(node.origin().span(), "debug info", translation);
            underway.remove(node);
            known.put(node, op);
        }
        return op;
    }

    /** Of the file that a node or its scope names. */
    String path(MetadataNode node) {
        MetadataNode file =
                DebugInfo.fileOf(node).or(() -> DebugInfo.fileOf(firstUnit)).orElse(node);
        String name = bytes(file, "filename");
        String folder = bytes(file, "directory");
        return folder.isEmpty() || name.matches("(?s)(/|\\\\|[A-Za-z]:).*") ? name : folder + "/" + name;
    }

    Op source(MetadataNode node) {
        return sources.computeIfAbsent(path(node), path -> set.declare("DebugSource", path));
    }

    /** The operands that most declarations have in a row: source, line, column and parent. */
    List<Object> place(MetadataNode node) {
        return List.of(
                source(node),
                number(node, "line"),
                number(node, "column"),
                scope(node.node("scope") != null ? node.node("scope") : node.node("unit")));
    }

    Op scope(@Nullable MetadataNode node) {
        if (node == null || underway.contains(node) || underway.size() > DebugTypes.DEEPEST) return unit(firstUnit);
        return switch (node.kind()) {
            case "DICompileUnit" -> unit(node);
            case "DISubprogram" -> once(node, () -> function(node));
            case "DILexicalBlock" -> once(node, () -> set.declare("DebugLexicalBlock", place(node), List.of()));
            case "DINamespace" ->
                once(node, () -> set.declare("DebugLexicalBlock", place(node), List.of(bytes(node, "name"))));
            case "DICompositeType" -> types.asScope(node).orElseGet(() -> unit(firstUnit));
            default -> once(node, () -> scope(node.node("scope")));
        };
    }

    private Op unit(MetadataNode node) {
        return once(node, () -> {
            long dwarf = set.out.context.module().metadata("llvm.module.flags").stream()
                    .filter(flag -> flag.text(1).equals("Dwarf Version"))
                    .mapToLong(flag -> flag.number(2, 0))
                    .findFirst()
                    .orElse(0);
            String language = LANGUAGES.getOrDefault(word(node, "language"), "Unknown");
            for (String list : List.of("imports", "macros")) {
                MetadataNode entries = node.node(list);
                if (entries != null && !entries.operands().isEmpty())
                    set.drop(node, "the " + list + " of a compile unit");
            }
            return set.declare(
                    "DebugCompilationUnit",
                    VERSION,
                    dwarf,
                    source(node),
                    set.out.enumerant("SourceLanguage", language).number());
        });
    }

    private Op function(MetadataNode node) {
        List<Object> operands = new ArrayList<>(List.of(bytes(node, "name"), types.ofFunction(node.node("type"))));
        operands.addAll(place(node));
        return set.declare(
                "DebugFunction", operands, List.of(bytes(node, "linkageName"), flags(node), number(node, "scopeLine")));
    }

    /** Older IR has a field for each of these. */
    private static int flags(MetadataNode node) {
        String stated = word(node, "spFlags");
        return DebugTypes.flags(node)
                | (stated.contains("LocalToUnit") || word(node, "isLocal").equals("true") ? LOCAL : 0)
                | (stated.contains("Definition") || word(node, "isDefinition").equals("true") ? DEFINITION : 0)
                | (stated.contains("Optimized") || word(node, "isOptimized").equals("true") ? OPTIMIZED : 0);
    }

    /** The operands of {@code DebugScope} for a location. */
    List<Op> scopeAt(MetadataNode location) {
        MetadataNode call = location.node("inlinedAt");
        Op scope = scope(location.node("scope"));
        if (call == null || underway.contains(call) || underway.size() > DebugTypes.DEEPEST) return List.of(scope);
        return List.of(
                scope, once(call, () -> set.declare("DebugInlinedAt", List.of(number(call, "line")), scopeAt(call))));
    }

    Op local(MetadataNode node) {
        return once(
                node,
                () -> set.declare(
                        "DebugLocalVariable",
                        named(node),
                        number(node, "arg") == 0 ? List.of(flags(node)) : List.of(flags(node), number(node, "arg"))));
    }

    void global(MetadataNode node, Op variable) {
        var unused = once(
                node,
                () -> set.declare(
                        "DebugGlobalVariable",
                        named(node),
                        List.of(bytes(node, "linkageName"), variable, flags(node))));
    }

    private List<Object> named(MetadataNode variable) {
        return Stream.concat(
                        Stream.of(bytes(variable, "name"), types.of(variable.node("type"))), place(variable).stream())
                .toList();
    }

    /** Empty if it has an operation that the set lacks. */
    Optional<Op> expression(MetadataNode node) {
        return expressions.computeIfAbsent(node.operands(), parts -> {
            List<String> words = parts.stream()
                    .map(part -> part instanceof Metadata.Verbatim word ? word.text() : "")
                    .toList();
            List<List<Long>> operations = new ArrayList<>();
            for (int at = 0; at < words.size(); ) {
                String name = words.get(at++).replace("DW_OP_", "");
                int end = at + OPERANDS.getOrDefault(name, 0);
                if (!OPERATIONS.contains(name) || end > words.size()) return Optional.empty();
                List<String> numbers = words.subList(at, end);
                at = end;
                if (!numbers.stream().allMatch(each -> each.matches("\\d{1,9}"))) return Optional.empty();
                operations.add(Stream.concat(
                                Stream.of((long) OPERATIONS.indexOf(name)),
                                numbers.stream().map(Long::valueOf))
                        .toList());
            }
            return Optional.of(set.declare(
                    "DebugExpression",
                    List.of(),
                    operations.stream()
                            .map(each -> set.declare("DebugOperation", each, List.of()))
                            .toList()));
        });
    }
}
