/**
 * Baling: deciding which LLVM instructions make one vISA instruction. Internal.
 *
 * <p><b>Why.</b> A vISA instruction does more than compute. It reads regions of its sources, negates or extends them,
 * saturates the result, and writes it into a region under a predicate, all at no cost. LLVM IR spells each of these steps as
 * an instruction, so selecting them one by one would make four instructions of this one:
 *
 * <pre>
 * %r = rdregion %a, ...        the source's region
 * %n = fneg %r                 its modifier
 * %s = fadd %n, %b             the main instruction
 * %w = wrregion %c, %s, ...    the head: the destination's region, and the predicate
 * </pre>
 *
 * <p><b>How.</b> {@link dev.lowerscope.genx.bale.Bale#endingIn} matches backward from a head: a region write, then a
 * saturation, then the main instruction, whose {@code InstructionForm} says what each operand may fold in. Under each operand,
 * {@code Source} peels off a sign, an absolute value, an extension and a region read, in that order, and {@code Guard} does the
 * same for the predicate. What is folded into a source is free, so any number of bales may repeat it. The main instruction is
 * not, so it joins a later head only if that is its one use, in the same block. A function's bales are those of its effects,
 * and then those of every value that a bale still reads from a register.
 *
 * <p>A bale is never stored in the IR. It follows from the code alone, so legalization, which splits a bale where {@code Widths}
 * finds it too wide, and emission see the same ones, whatever pass runs between them.
 */
package dev.lowerscope.genx.bale;
