package dev.lowerscope.transform;

import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes metadata tuples. As in LLVM, two with the same contents are one node. */
public final class Tuples {
    private final PassContext context;
    private final Map<List<Object>, MetadataNode> made = new HashMap<>();

    public Tuples(PassContext context) {
        this.context = context;
    }

    public MetadataNode of(Span span, String rule, List<? extends Metadata> operands) {
        return made.computeIfAbsent(
                operands.stream().map(Tuples::identity).toList(),
                unused -> MetadataNode.tuple(operands, context.origin(span, rule)));
    }

    public MetadataNode ofNumbers(Span span, String rule, List<? extends Number> numbers) {
        return of(
                span,
                rule,
                numbers.stream().map(number -> Metadata.i32(number.longValue())).toList());
    }

    /** The number after a tag in a list of tags and values. */
    public static long tagged(@Nullable MetadataNode list, int tag, long absent) {
        for (int i = 0; list != null && i < list.operands().size(); i += 2) {
            if (list.number(i, -1) == tag) return list.number(i + 1, absent);
        }
        return absent;
    }

    private static Object identity(Metadata operand) {
        if (!(operand instanceof Metadata.OfValue mention)) return operand;
        return mention.value() instanceof ConstantInt number
                ? List.of(number.type(), number.signed())
                : mention.value();
    }
}
