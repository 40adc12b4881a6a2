/**
 * What GenX's intrinsics and vISA's instructions compute. An intrinsic means what its row in the bundled table says, so both go through
 * {@link dev.lowerscope.genx.run.Alu} and {@link dev.lowerscope.genx.run.Message}. Internal.
 */
package dev.lowerscope.genx.run;
