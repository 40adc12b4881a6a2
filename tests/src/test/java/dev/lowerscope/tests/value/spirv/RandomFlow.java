package dev.lowerscope.tests.value.spirv;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Makes a function {@code i32 @walk(i32)} with a random graph, whose result depends on every block that it passes. */
final class RandomFlow {
    private final Random random;
    private final int size;
    private final List<List<Integer>> successors = new ArrayList<>();

    private RandomFlow(long seed) {
        this.random = new Random(seed);
        this.size = hasEarlyExits(seed) ? 90 : 3 + random.nextInt(22);
    }

    static String function(long seed) {
        RandomFlow flow = new RandomFlow(seed);
        flow.addForwardEdges();
        if (seed % 5 == 4) flow.addFallthroughs();
        if (hasEarlyExits(seed)) flow.addEarlyExits();
        else flow.addBackEdges(seed % 4 != 3);
        return flow.text();
    }

    static boolean hasEarlyExits(long seed) {
        return seed % 10 == 7;
    }

    /** Makes the graph a long way with exits to its last two blocks, some by a block of their own. It may be a loop, and hold some. */
    private void addEarlyExits() {
        successors.forEach(List::clear);
        for (int block = 0; block < size - 1; block++) {
            List<Integer> own = successors.get(block);
            int exit = size - 1 - random.nextInt(3) / 2;
            boolean hasArm = block > 0 && block < size - 4 && random.nextInt(4) == 0;
            own.add(block + (hasArm ? 2 : 1));
            if (hasArm) {
                own.add(++block);
                successors.get(block).add(exit);
            } else if (block > 0 && block < size - 2) own.add(random.nextInt(8) == 0 ? block : exit);
        }
        if (random.nextBoolean()) successors.get(size - 2).add(1);
    }

    private void addForwardEdges() {
        for (int block = 0; block < size; block++) {
            successors.add(new ArrayList<>());
            if (block > 0)
                successors.get(Math.max(0, block - 1 - random.nextInt(3))).add(block);
        }
        for (int block = 0; block < size - 1; block++) {
            for (int extra = random.nextInt(3); extra > 0; extra--)
                successors.get(block).add(block + 1 + random.nextInt(size - 1 - block));
        }
    }

    /** Makes the graph a switch whose cases mostly run on into the next, and sometimes break. */
    private void addFallthroughs() {
        successors.forEach(List::clear);
        for (int block = 1; block < size; block++) {
            if (block == 1 || random.nextInt(4) > 0) successors.get(0).add(block);
            if (block < size - 1) successors.get(block).add(block + 1);
            if (block < size - 2 && random.nextInt(6) == 0)
                successors.get(block).add(size - 1);
        }
        Collections.shuffle(successors.get(0), random);
    }

    /** A reducible graph goes back only to dominators. The first successor stays a forward one, so that the walk can end. */
    private void addBackEdges(boolean reducible) {
        List<Set<Integer>> dominators = new ArrayList<>();
        for (int block = 0; block < size; block++) {
            Set<Integer> common = null;
            for (int from : predecessors(block)) {
                if (common == null) common = new TreeSet<>(dominators.get(from));
                common.retainAll(dominators.get(from));
            }
            dominators.add(common == null ? new TreeSet<>() : common);
            dominators.get(block).add(block);
        }
        for (int block = 1; block < size; block++) {
            List<Integer> above = reducible
                    ? dominators.get(block).stream().skip(1).toList()
                    : IntStream.rangeClosed(1, block).boxed().toList();
            while (!successors.get(block).isEmpty() && random.nextInt(3) == 0)
                successors.get(block).add(above.get(random.nextInt(above.size())));
        }
    }

    /** Once for each edge. */
    private List<Integer> predecessors(int block) {
        return IntStream.range(0, size)
                .boxed()
                .flatMap(from ->
                        successors.get(from).stream().filter(to -> to == block).map(to -> from))
                .toList();
    }

    private String phi(int block, String name) {
        return predecessors(block).stream()
                .map(from -> "[ %" + name + from + ", %b" + from + " ]")
                .collect(joining(", ", "phi i32 ", ""));
    }

    private String text() {
        StringBuilder out = new StringBuilder("define i32 @walk(i32 %input) {\n");
        for (int block = 0; block < size; block++) {
            List<Integer> predecessors = predecessors(block);
            // With one predecessor a block uses its values directly, so that new edges can break their dominance.
            boolean direct = predecessors.size() == 1;
            String state = block == 0 ? "%input" : direct ? "%state" + predecessors.get(0) : "%in" + block;
            String steps = block == 0 ? "0" : direct ? "%steps" + predecessors.get(0) : "%before" + block;
            out.append("b" + block + ":\n");
            if (block > 0 && !direct)
                out.append(state + " = " + phi(block, "state") + "\n" + steps + " = " + phi(block, "steps") + "\n");
            out.append(("""
                    %scaled# = mul i32 STATE, 1103515245
                    %state# = add i32 %scaled#, 1#
                    %steps# = add i32 STEPS, 1
                    %bits# = lshr i32 %state#, 16
                    %tired# = icmp ugt i32 %steps#, 60
                    %value# = select i1 %tired#, i32 0, i32 %bits#
                    """ + terminator(successors.get(block)))
                    .replace("STATE", state)
                    .replace("STEPS", steps)
                    .replace("#", "" + block));
        }
        return out + "}\n";
    }

    private static String terminator(List<Integer> targets) {
        if (targets.isEmpty()) return "ret i32 %state#\n";
        if (targets.size() == 1) return "br label %b" + targets.get(0) + "\n";
        String pick = "%pick# = urem i32 %value#, " + targets.size() + "\n";
        if (targets.size() == 2)
            return pick + "%first# = icmp eq i32 %pick#, 0\nbr i1 %first#, label %b" + targets.get(0) + ", label %b"
                    + targets.get(1) + "\n";
        return pick
                + IntStream.range(1, targets.size())
                        .mapToObj(i -> "i32 " + i + ", label %b" + targets.get(i))
                        .collect(joining("\n", "switch i32 %pick#, label %b" + targets.get(0) + " [\n", " ]\n"));
    }
}
