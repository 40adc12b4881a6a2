package dev.lowerscope.tests.value.genx;

import java.util.List;
import java.util.Random;

/** Kernels whose lanes take random ways through a graph of blocks, each with a model that walks it for one lane at a time. */
final class RandomBranchKernels {
    private static final int VARIABLES = 3;
    private static final List<String> OPERATIONS = List.of("add", "sub", "xor", "mul");

    private final Random random;
    private final int lanes;
    private final boolean perLane;
    private final String type;
    private final StringBuilder text = new StringBuilder();
    private int names;

    private RandomBranchKernels(long seed, boolean perLane) {
        this.random = new Random(seed);
        this.lanes = 4 << random.nextInt(4);
        this.perLane = perLane;
        this.type = perLane ? "i32" : "<" + lanes + " x i32>";
    }

    /** The variables are stack slots, which {@code opt} can turn into phis. */
    static String kernel(long seed) {
        RandomBranchKernels writer = new RandomBranchKernels(seed, false);
        writer.line("define spir_kernel void @k%d(ptr addrspace(1) %%in, ptr addrspace(1) %%out) {".formatted(seed));
        writer.body();
        return writer.text.toString();
    }

    static String model(long seed) {
        RandomBranchKernels writer = new RandomBranchKernels(seed, true);
        writer.line("define spir_kernel void @k%d(ptr addrspace(1) %%in, ptr addrspace(1) %%out) {".formatted(seed));
        for (int lane = 0; lane < writer.lanes; lane++) {
            String in = writer.value("getelementptr i32, ptr addrspace(1) %%in, i32 %d".formatted(lane));
            String out = writer.value("getelementptr i32, ptr addrspace(1) %%out, i32 %d".formatted(lane));
            writer.line("call void @lane%d(ptr addrspace(1) %s, ptr addrspace(1) %s)".formatted(seed, in, out));
        }
        writer.line("ret void\n}\ndefine internal void @lane%d(ptr addrspace(1) %%in, ptr addrspace(1) %%out) {"
                .formatted(seed));
        writer.body();
        return writer.text.toString();
    }

    private void body() {
        line("entry:");
        String input = value("load %s, ptr addrspace(1) %%in, align 4".formatted(type));
        for (int slot = 0; slot <= VARIABLES; slot++) {
            line("%%v%d = alloca %s".formatted(slot, type));
            store(slot, slot == VARIABLES ? constant(0) : binary("lshr", input, constant(7 * slot)));
        }
        line("br label %b0");
        int blocks = 3 + random.nextInt(9);
        for (int block = 0; block < blocks; block++) {
            line("b%d:".formatted(block));
            for (int count = random.nextInt(3); count > 0; count--)
                store(
                        variable(),
                        binary(OPERATIONS.get(random.nextInt(OPERATIONS.size())), load(variable()), operand()));
            branch(block, blocks);
        }
        line("b%d:".formatted(blocks));
        String sum = binary("add", binary("mul", load(0), constant(31)), binary("xor", load(1), load(2)));
        line("store %s %s, ptr addrspace(1) %%out, align 4\nret void\n}".formatted(type, sum));
    }

    /** One more slot counts the ways back, so that each lane ends. */
    private void branch(int block, int blocks) {
        int forward = block + 1 + random.nextInt(Math.min(3, blocks - block));
        int kind = random.nextInt(5);
        if (kind == 0) {
            line("br label %%b%d".formatted(forward));
            return;
        }
        String taken = value("icmp eq %s %s, %s"
                .formatted(type, binary("and", load(variable()), constant(1 << random.nextInt(4))), constant(0)));
        int other = block + 1 + random.nextInt(blocks - block);
        String flags = type.replace("i32", "i1");
        if (kind == 1) {
            String rounds = binary("add", load(VARIABLES), constant(1));
            store(VARIABLES, rounds);
            taken = value("and %s %s, %s"
                    .formatted(flags, taken, value("icmp ult %s %s, %s".formatted(type, rounds, constant(6)))));
            other = random.nextInt(block + 1);
        }
        if (!perLane) taken = value("call i1 @llvm.genx.simdcf.any.v%di1(%s %s)".formatted(lanes, flags, taken));
        line("br i1 %s, label %%b%d, label %%b%d".formatted(taken, other, forward));
    }

    private int variable() {
        return random.nextInt(VARIABLES);
    }

    private String operand() {
        return random.nextBoolean() ? load(variable()) : constant(1 + random.nextInt(100));
    }

    private String constant(int number) {
        return perLane ? Integer.toString(number) : "splat (i32 " + number + ")";
    }

    private String binary(String operation, String left, String right) {
        return value("%s %s %s, %s".formatted(operation, type, left, right));
    }

    private String load(int slot) {
        return value("load %s, ptr %%v%d".formatted(type, slot));
    }

    private void store(int slot, String value) {
        line("store %s %s, ptr %%v%d".formatted(type, value, slot));
    }

    private String value(String instruction) {
        String name = "%t" + names++;
        line(name + " = " + instruction);
        return name;
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
