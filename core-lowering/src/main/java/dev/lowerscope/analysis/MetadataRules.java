package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.HashSet;
import java.util.Set;

/** Checks the two kinds of metadata that nearly every module has: its flags, and the types of its accesses. */
final class MetadataRules {
    private static final int REQUIRE = 3;
    private static final int LAST_BEHAVIOUR = 8;

    private final Set<MetadataNode> checked = new HashSet<>();

    /** A flag is a behaviour, a name and a value. */
    static void checkFlag(MetadataNode flag, Set<String> earlier) {
        long behaviour = flag.number(0, 0);
        if (flag.operands().size() != 3
                || behaviour < 1
                || behaviour > LAST_BEHAVIOUR
                || !(flag.get(1) instanceof Metadata.Text))
            throw fault(flag, "a module flag is a behaviour from 1 to " + LAST_BEHAVIOUR + ", a name and a value");
        boolean wantsNode = behaviour == REQUIRE || behaviour == 5 || behaviour == 6;
        boolean wantsInteger = behaviour > 6 || flag.text(1).equals("wchar_size");
        if ((wantsNode && flag.node(2) == null) || (wantsInteger && !(flag.value(2) instanceof ConstantInt)))
            throw fault(flag, "the value of this module flag must be " + (wantsNode ? "a node" : "an integer"));
        if (behaviour != REQUIRE && !earlier.add(flag.text(1)))
            throw fault(flag, "the module flag " + Spelling.readable(flag.text(1)) + " is given twice");
    }

    /** A tag is a type, the scalar type of what is accessed in it, and the offset. The other generations of tags are not checked. */
    void checkAccessTag(MetadataNode tag) {
        MetadataNode accessed = tag.node(1);
        if (!checked.add(tag) || tag.node(0) == null || (accessed != null && accessed.node(0) != null)) return;
        if (accessed == null || !(tag.value(2) instanceof ConstantInt offset))
            throw fault(tag, "a !tbaa tag is a type, a scalar type and an offset");
        Set<MetadataNode> seen = new HashSet<>();
        for (MetadataNode type = accessed;
                type == accessed || type.operands().size() > 1;
                type = requireNonNull(type.node(1))) {
            if (!isScalar(type) || !seen.add(type))
                throw fault(type, "a scalar type of !tbaa is a name, a parent and the offset 0, and leads to a root");
        }
        if (!leadsTo(requireNonNull(tag.node(0)), offset, accessed))
            throw fault(tag, "the first type of this !tbaa tag does not hold the second at that offset");
    }

    private static boolean isScalar(MetadataNode type) {
        int size = type.operands().size();
        return (size == 2 || (size == 3 && type.number(2, -1) == 0))
                && type.get(0) instanceof Metadata.Text
                && type.node(1) != null;
    }

    /** A struct type is a name, and then a type and an offset for each field. */
    private static boolean leadsTo(MetadataNode start, ConstantInt offset, MetadataNode wanted) {
        Set<MetadataNode> seen = new HashSet<>();
        long rest = offset.unsigned();
        MetadataNode type = start;
        while (type != null && type != wanted && type.get(0) instanceof Metadata.Text && seen.add(type)) {
            int field = 1;
            for (int i = 1; i + 1 < type.operands().size(); i += 2) {
                if (type.node(i) == null
                        || !(type.value(i + 1) instanceof ConstantInt at)
                        || !at.type().equals(offset.type())) return false;
                if (at.unsigned() <= rest) field = i;
            }
            rest -= type.number(field + 1, 0);
            type = type.node(field);
        }
        return type == wanted && rest == 0;
    }

    private static Rejection fault(MetadataNode node, String message) {
        return new Rejection(Kind.STRUCTURE, node.origin().span(), message);
    }
}
