package dev.lowerscope.spirv.table;

import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lines of LLVM IR that lower to an entry and stand on their own. */
final class Examples {
    private Examples() {}

    static Optional<String> of(Entry entry) {
        return entry.rules().stream()
                .flatMap(rule -> Stream.ofNullable(
                        switch (rule.source()) {
                            case INSTRUCTION -> instruction(rule);
                            case INTRINSIC -> intrinsic(rule);
                            case BUILTIN -> null;
                        }))
                .findFirst();
    }

    private static @Nullable String instruction(Rule rule) {
        String spelled = rule.name().replace('.', ' ');
        Opcode opcode = Spelling.byKeyword(Opcode.values())
                .get(Words.split(spelled, " ").get(0));
        if (opcode == null || !(opcode.isBinary() || opcode == Opcode.ICMP || opcode == Opcode.FCMP)) return null;
        boolean real = opcode.group() == Opcode.Group.FLOAT || opcode == Opcode.FCMP;
        return spelled
                + (rule.subject() == Rule.Subject.BOOL ? " i1 true, false" : real ? " float 1.0, 2.0" : " i32 1, 2");
    }

    private static @Nullable String intrinsic(Rule rule) {
        for (Intrinsic intrinsic : Intrinsics.signatures(rule.name())) {
            String overload = intrinsic.result().equals(List.of("anyfloat"))
                    ? "float"
                    : intrinsic.result().equals(List.of("anyint")) ? "i32" : "";
            Map<String, String> samples = Map.of(
                    "T", overload + (overload.equals("float") ? " 1.0" : " 1"), "anyint", "i32 2", "i1!", "i1 false");
            if (overload.isEmpty() || !samples.keySet().containsAll(intrinsic.parameters())) continue;
            String suffix = (overload.equals("float") ? ".f32" : ".i32")
                    + (intrinsic.parameters().contains("anyint") ? ".i32" : "");
            return "call " + overload + " @" + rule.name() + suffix + "("
                    + Spelling.list(
                            intrinsic.parameters().stream().map(samples::get).toList()) + ")";
        }
        return null;
    }
}
