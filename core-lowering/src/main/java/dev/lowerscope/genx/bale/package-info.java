/**
 * Regions and bales. A vISA instruction does the work of several LLVM ones: it reads regions, negates or extends them,
 * computes, saturates, and writes a region under a predicate. Such a group is a {@link dev.lowerscope.genx.bale.Bale}.
 * Whether an instruction joins one depends on the code alone, so legalization and emission see the same bales. Internal.
 */
package dev.lowerscope.genx.bale;
