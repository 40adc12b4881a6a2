package dev.lowerscope.genx.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Label;
import dev.lowerscope.run.machine.Reg;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The execution mask of a kernel that has gotos, and the lanes that wait at its labels. */
final class Channels {
    /** A place at which lanes wait, and the slot that says which. */
    private record Resume(Label label, int lanes) {}

    private final Coder code;
    private final Reg enabled;

    /** In the order of the text, by the label. */
    private final Map<Operand, Resume> resumes = new LinkedHashMap<>();

    /** For each goto that goes back, the label after it. */
    private final IdentityHashMap<VisaInstruction, Operand> exits = new IdentityHashMap<>();

    private Channels(Coder code, List<VisaKernel.Block> blocks, Function<Operand, Label> labels) {
        this.code = code;
        enabled = holding(-1);
        Set<Operand> passed = new HashSet<>();
        Set<Operand> awaited = new HashSet<>();
        for (int i = 0; i < blocks.size(); i++) {
            Operand label = blocks.get(i).label();
            passed.add(label);
            if (awaited.contains(label))
                resumes.put(label, new Resume(labels.apply(label), holding(0).slot(0)));
            for (VisaInstruction branch : blocks.get(i).instructions()) {
                if (!branch.opcode().equals(VisaOpcode.GOTO)) continue;
                if (passed.contains(branch.operands().get(0)))
                    exits.put(branch, blocks.get(i + 1).label());
                awaited.add(exits.getOrDefault(branch, branch.operands().get(0)));
            }
        }
    }

    /** Null if the kernel has no goto, so that all lanes are always enabled. */
    static @Nullable Channels of(Coder code, VisaKernel kernel, Function<Operand, Label> labels) {
        List<VisaKernel.Block> blocks = kernel.functions().stream()
                .flatMap(function -> function.blocks().stream())
                .toList();
        boolean diverges = blocks.stream()
                .flatMap(block -> block.instructions().stream())
                .anyMatch(each -> each.opcode().equals(VisaOpcode.GOTO));
        return diverges ? new Channels(code, blocks, labels) : null;
    }

    private Reg holding(int bits) {
        Reg value = code.fresh(IntType.I32);
        code.assign(List.of(value), List.of(code.i32(bits)));
        return value;
    }

    /** Those of an instruction's lanes that are enabled. */
    Reg of(Operand.ExecutionSize size) {
        return code.bitcast(enabled, Masks.TYPE).lanes(size.firstFlag(), size.lanes());
    }

    void arrive(Operand label) {
        Resume resume = resumes.get(label);
        int mask = enabled.slot(0);
        if (resume != null)
            code.emit(f -> {
                f.values[mask] |= f.values[resume.lanes];
                f.values[resume.lanes] = 0;
            });
    }

    /** {@code taking} are the enabled lanes whose predicate holds. */
    void branch(VisaInstruction branch, Reg taking, Label target) {
        int mask = enabled.slot(0);
        int taken = code.resize(code.bitcast(taking, new IntType(taking.size())), IntType.I32, false)
                .slot(0);
        long all = (1L << taking.size()) - 1;
        boolean back = exits.containsKey(branch);
        int waiting = requireNonNull(
                        resumes.get(exits.getOrDefault(branch, branch.operands().get(0))))
                .lanes;
        Collection<Resume> places = resumes.values();
        code.emit(f -> {
            long leaving = back ? f.values[mask] & all & ~f.values[taken] : f.values[taken];
            f.values[waiting] |= leaving;
            f.values[mask] &= ~leaving;
            if ((f.values[mask] & all) == 0)
                places.stream()
                        .filter(place -> f.values[place.lanes] != 0)
                        .findFirst()
                        .orElseThrow()
                        .label
                        .enter(f);
            else if (back) target.enter(f);
        });
    }
}
