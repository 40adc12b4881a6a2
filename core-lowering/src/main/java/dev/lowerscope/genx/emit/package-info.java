/**
 * Selects one vISA instruction for each bale, and builds the kernels of {@link dev.lowerscope.genx.visa}. vISA has virtual
 * registers, so every value gets a variable of its own, unless it can take over that of a value which it outlives. Internal.
 */
package dev.lowerscope.genx.emit;
