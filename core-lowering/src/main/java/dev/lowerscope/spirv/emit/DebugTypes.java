package dev.lowerscope.spirv.emit;

import static dev.lowerscope.ir.metadata.DebugInfo.bytes;
import static dev.lowerscope.ir.metadata.DebugInfo.number;
import static dev.lowerscope.ir.metadata.DebugInfo.word;
import static java.util.Objects.requireNonNullElse;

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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The types of a module's debug info. No instruction may refer ahead, so inside itself a struct is only declared. */
final class DebugTypes {
    static final int DEEPEST = 100;

    private static final int DECLARED = 0x10;

    /** Each list is in the order of the set's numbers. */
    private static final List<String> ENCODINGS =
            List.of("", "address", "boolean", "float", "signed", "signed_char", "unsigned", "unsigned_char");

    private static final List<String> QUALIFIERS =
            List.of("const_type", "volatile_type", "restrict_type", "atomic_type");
    private static final List<String> COMPOSITES = List.of("class_type", "structure_type", "union_type");
    private static final Map<String, String> FLAGS = Words.pairs(
            "Protected=0x1 Private=0x2 Public=0x3 FwdDecl=0x10 Artificial=0x20 Explicit=0x40 Prototyped=0x80"
                    + " ObjectPointer=0x100 StaticMember=0x200 EnumClass=0x4000");

    private final DebugScopes scopes;
    private final DebugSet set;
    private final Map<MetadataNode, Op> known = new HashMap<>();
    private final Set<MetadataNode> underway = new HashSet<>();
    private final Map<MetadataNode, Op> declared = new HashMap<>();
    private @Nullable Op unknown;
    private int depth;

    DebugTypes(DebugScopes scopes) {
        this.scopes = scopes;
        set = scopes.set;
    }

    static int flags(MetadataNode node) {
        return Words.split(word(node, "flags").replace("DIFlag", ""), "\\|").stream()
                .mapToInt(flag -> Integer.decode(FLAGS.getOrDefault(flag, "0")))
                .reduce(0, (all, one) -> all | one);
    }

    private static String tag(MetadataNode node) {
        return word(node, "tag").replace("DW_TAG_", "");
    }

    private static List<MetadataNode> elements(MetadataNode node) {
        MetadataNode list = node.node("elements");
        return list == null ? List.of() : list.nodes();
    }

    Op of(@Nullable MetadataNode node) {
        if (node == null || depth > DEEPEST) return unknown();
        Op op = known.get(node);
        if (op != null) return op;
        boolean composite = COMPOSITES.contains(tag(node));
        if (composite && !underway.add(node)) return declaration(node);
        depth++;
        op = set.out.within(node.origin().span(), "debug info", () -> translate(node));
        depth--;
        known.put(node, op);
        return op;
    }

    Optional<Op> asScope(MetadataNode node) {
        return Optional.of(node)
                .filter(each -> COMPOSITES.contains(tag(each))
                        && depth < DEEPEST
                        && (known.containsKey(each) || !underway.contains(each)))
                .map(this::of);
    }

    private Op unknown() {
        if (unknown == null) unknown = set.declare("DebugTypeBasic", "void", 0, 0, 0);
        return unknown;
    }

    Op ofFunction(@Nullable MetadataNode node) {
        return node != null && node.kind().equals("DISubroutineType") && depth < DEEPEST
                ? of(node)
                : set.declare("DebugTypeFunction", 0, set.nothing());
    }

    private Op translate(MetadataNode node) {
        String tag = tag(node);
        String name = bytes(node, "name");
        Supplier<Op> base = () -> of(node.node("baseType"));
        if (node.kind().equals("DIBasicType"))
            return set.declare(
                    "DebugTypeBasic",
                    name,
                    number(node, "size"),
                    Math.max(0, ENCODINGS.indexOf(word(node, "encoding").replace("DW_ATE_", ""))),
                    0);
        if (node.kind().equals("DISubroutineType")) return function(node);
        if (QUALIFIERS.contains(tag)) return set.declare("DebugTypeQualifier", base.get(), QUALIFIERS.indexOf(tag));
        if (COMPOSITES.contains(tag))
            return composite(
                    node,
                    flags(node),
                    elements(node).stream()
                            .flatMap(each -> member(each).stream())
                            .toList());
        return switch (tag) {
            case "pointer_type", "reference_type", "rvalue_reference_type" ->
                set.declare("DebugTypePointer", base.get(), storage(node), flags(node));
            case "typedef" -> alias(node, base.get());
            case "array_type" -> array(node, base.get());
            case "enumeration_type" -> enumeration(node, base.get());
            default -> {
                set.drop(node, "a type's " + (tag.isEmpty() ? node.kind() : "DW_TAG_" + tag));
                yield set.declare("DebugTypeBasic", name, number(node, "size"), 0, 0);
            }
        };
    }

    private Op alias(MetadataNode node, Op base) {
        if (base.enumerant(1).equals("DebugTypeBasic"))
            return set.declare("DebugTypedef", List.of(bytes(node, "name"), base), scopes.place(node));
        set.out.drop("the name of a typedef", "spirv-val takes one only for a basic type");
        return base;
    }

    private long storage(MetadataNode pointer) {
        return set.out
                .enumerant("StorageClass", Types.STORAGE.get((int)
                        Math.min(Types.STORAGE.size() - 1, number(pointer, "dwarfAddressSpace"))))
                .number();
    }

    private Op function(MetadataNode node) {
        MetadataNode types = requireNonNullElse(node.node("types"), new MetadataNode());
        List<Op> parameters = IntStream.range(1, types.operands().size())
                .mapToObj(i -> of(types.node(i)))
                .toList();
        return set.declare(
                "DebugTypeFunction",
                List.of(flags(node), types.node(0) == null ? set.nothing() : of(types.node(0))),
                parameters);
    }

    /** The set's vectors have at most four lanes. A length that is no constant counts as 0. */
    private Op array(MetadataNode node, Op element) {
        List<Long> counts =
                elements(node).stream().map(range -> number(range, "count")).toList();
        boolean vector = word(node, "flags").contains("Vector")
                && counts.size() == 1
                && counts.get(0) > 0
                && counts.get(0) <= 4
                && element.enumerant(1).equals("DebugTypeBasic");
        return set.declare(
                vector ? "DebugTypeVector" : "DebugTypeArray",
                List.of(element),
                counts.isEmpty() ? List.of(0) : counts);
    }

    private Op enumeration(MetadataNode node, Op underlying) {
        List<Object> operands = new ArrayList<>(scopes.place(node));
        operands.addAll(List.of(number(node, "size"), flags(node)));
        elements(node).forEach(each -> operands.addAll(List.of(number(each, "value"), bytes(each, "name"))));
        return number(node, "size") == 0
                ? underlying
                : set.declare("DebugTypeEnum", List.of(bytes(node, "name"), underlying), operands);
    }

    private Op declaration(MetadataNode node) {
        Op op = declared.get(node);
        if (op == null) {
            op = composite(node, flags(node) | DECLARED, List.of());
            declared.put(node, op);
        }
        return op;
    }

    private Op composite(MetadataNode node, int flags, List<Op> members) {
        List<Object> operands = new ArrayList<>(List.of(bytes(node, "name"), COMPOSITES.indexOf(tag(node))));
        operands.addAll(scopes.place(node));
        operands.addAll(List.of(bytes(node, "identifier"), number(node, "size"), flags));
        return set.declare("DebugTypeComposite", operands, members);
    }

    /** A base class counts as a member without a name. Methods are found by their scope. */
    private Optional<Op> member(MetadataNode node) {
        if (!tag(node).equals("member") && !tag(node).equals("inheritance")) return Optional.empty();
        return Optional.of(set.declare(
                "DebugTypeMember",
                bytes(node, "name"),
                of(node.node("baseType")),
                scopes.source(node),
                number(node, "line"),
                0,
                number(node, "offset"),
                number(node, "size"),
                flags(node)));
    }
}
