package dev.lowerscope.hlsl;

import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Clang makes each member of a cbuffer a global of its own, and lists them in
 * {@code !hlsl.cbs} after the variable that holds the buffer's handle. They become pointers into that handle.
 *
 * @param getPointer the target's intrinsic that makes such a pointer
 * @param addressing its second argument, for a field of a layout
 */
public record CBufferAccess(
        String getPointer, Kind fault, java.util.function.ToLongBiFunction<StructType, Integer> addressing) {
    private static final String LIST = "hlsl.cbs";
    private static final String RULE = "address a cbuffer member";

    public void run(PassContext context) {
        for (MetadataNode cbuffer : context.module().metadata(LIST)) {
            context.attempt(cbuffer.origin().span(), () -> {
                if (cbuffer.value(0) instanceof GlobalVariable handle) rewrite(context, cbuffer, handle);
            });
        }
        context.module().namedMetadata().remove(LIST);
    }

    /** A global that stands for a field of the cbuffer whose handle another holds. */
    public record Member(GlobalVariable variable, GlobalVariable handle, StructType layout, int field) {}

    /** Null if the variable is none. */
    public static @Nullable Member find(IrModule module, GlobalVariable variable, Kind fault) {
        for (MetadataNode cbuffer : module.metadata(LIST)) {
            boolean listed =
                    IntStream.range(1, cbuffer.operands().size()).anyMatch(i -> variable.equals(cbuffer.value(i)));
            if (listed && cbuffer.value(0) instanceof GlobalVariable handle)
                return members(cbuffer, handle, fault).stream()
                        .filter(member -> member.variable().equals(variable))
                        .findFirst()
                        .orElseThrow();
        }
        return null;
    }

    private static List<Member> members(MetadataNode cbuffer, GlobalVariable handle, Kind fault) {
        if (!(handle.valueType() instanceof TargetType type
                && type.parts().size() == 1
                && type.parts().get(0) instanceof StructType layout)) {
            throw Rejection.unsupported(
                    "the layout of this cbuffer is not a struct",
                    "compile with clang 22, which writes the padding out");
        }
        int[] fields = IntStream.range(0, layout.parts().size())
                .filter(i -> !DataLayout.isPadding(layout.parts().get(i)))
                .toArray();
        if (fields.length != cbuffer.operands().size() - 1) {
            throw new Rejection(
                    fault,
                    "%s has %s, but %s are listed"
                            .formatted(
                                    layout,
                                    Words.count(fields.length, "member"),
                                    cbuffer.operands().size() - 1));
        }
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            if (cbuffer.value(i + 1) instanceof GlobalVariable variable)
                members.add(new Member(variable, handle, layout, fields[i]));
        }
        return members;
    }

    private void rewrite(PassContext context, MetadataNode cbuffer, GlobalVariable handle) {
        for (Member each : members(cbuffer, handle, fault)) {
            GlobalVariable member = each.variable();
            Value offset = ConstantInt.i32(addressing.applyAsLong(each.layout(), each.field()));
            Operands.unfoldUsers(context, member, RULE);
            for (Instruction user : member.users()) {
                Operands.replace(context, user, member, RULE, builder -> {
                    Value loaded = builder.named(handle.derivedName(""))
                            .load(handle.valueType(), handle, context.layout().alignment(handle.valueType()));
                    return builder.intrinsic(getPointer, member.type(), List.of(loaded, offset));
                });
            }
            if (!member.isUsed()) context.module().remove(member);
        }
    }
}
