package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Legality;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The host passes bytes, so a kernel cannot take a bool, or a vector whose lanes are packed bit by bit. Such a kernel
 * becomes a function, and a new one takes integers and calls it.
 */
final class PackedParameters {
    private static final String RULE = "take a kernel's bits as an integer";

    private PackedParameters() {}

    static void run(PassContext context) {
        for (Function function : context.module().definitions()) {
            if (Kernels.isKernel(function)
                    && function.signature().result().isVoid()
                    && function.signature().parameters().stream().anyMatch(PackedParameters::isPacked))
                wrap(context, function);
        }
    }

    private static boolean isPacked(Type type) {
        return type.bits() <= Long.SIZE
                && (type.scalar().equals(IntType.I1) || (type.isVector() && Legality.isOdd(type)));
    }

    private static IntType bitsOf(Type type) {
        return new IntType((int) type.bits());
    }

    private static void wrap(PassContext context, Function body) {
        List<Type> parameters = body.signature().parameters().stream()
                .map(type -> isPacked(type) ? Legality.container(bitsOf(type)) : type)
                .toList();
        String name = body.derivedName("");
        body.setName(body.derivedName(".unpacked"));
        Function kernel = Kernels.add(context.module(), name, parameters, context.origin(body.span(), RULE));
        kernel.setAttributes(
                body.attributes().keeping(attribute -> !attribute.name().equals("range")));
        kernel.setAttachments(body.attachments().stream()
                .filter(attachment -> !attachment.kind().equals("dbg"))
                .toList());
        body.replaceUsesWith(kernel, Metadata.OfValue.class::isInstance);
        body.setConvention("spir_func");
        body.setLinkage(Linkage.INTERNAL);

        IrBuilder b = context.before(kernel.entry().end(), RULE);
        List<Value> arguments = new ArrayList<>();
        for (Argument wanted : body.arguments()) {
            Value given = kernel.arguments().get(arguments.size());
            given.setName(wanted.derivedName(""));
            arguments.add(
                    isPacked(wanted.type())
                            ? b.bitcast(b.resize(given, bitsOf(wanted.type()), false), wanted.type())
                            : given);
        }
        b.call(body, arguments, Set.of(), AttributeList.EMPTY)
                .setDetail(new Detail.CallSite(
                        body.signature(), body.convention(), AttributeList.EMPTY, arguments.size(), List.of()));
    }
}
