package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What the device must provide before it starts a kernel. */
final class KernelAttributes {
    /** The numbers of barriers that a thread group can be given. */
    private static final List<Integer> BARRIER_COUNTS = List.of(1, 2, 4, 8, 16, 24, 32);

    private static final Set<String> BARRIERS = Set.of("llvm.genx.barrier", "llvm.genx.sbarrier");

    private KernelAttributes() {}

    /** {@code functions} are all that it runs. */
    static List<String> of(Kernel kernel, Set<Function> functions, Platform platform) {
        Set<String> called = functions.stream()
                .flatMap(function -> function.instructions().stream())
                .map(Instruction::intrinsic)
                .collect(Collectors.toSet());
        long barriers = kernel.namedBarriers() + (Collections.disjoint(called, BARRIERS) ? 0 : 1);
        List<String> attributes = new ArrayList<>();
        attributes.add("SLMSize=" + DataLayout.alignUp(kernel.localMemoryBytes(), 1024) / 1024);
        attributes.add("PerThreadInputSize=" + platform.registerBytes());
        if (barriers > 0 && platform.has(Feature.NAMED_BARRIERS)) attributes.add("NBarrierCnt=" + granted(barriers));
        attributes.add("Target=\"cm\"");
        if (kernel.function().attributes().function().has("CMEntry")) attributes.add("Entry");
        if (barriers == 0 && called.stream().noneMatch(name -> name.endsWith("barrier"))) attributes.add("NoBarrier");
        return attributes;
    }

    private static int granted(long barriers) {
        return BARRIER_COUNTS.stream()
                .filter(count -> count >= barriers)
                .findFirst()
                .orElseThrow(() -> new Rejection(Kind.LIMIT, "a kernel has at most 32 barriers, not " + barriers));
    }
}
