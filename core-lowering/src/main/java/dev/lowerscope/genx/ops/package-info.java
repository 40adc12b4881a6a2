/**
 * The table of GenX intrinsics. A {@link dev.lowerscope.genx.ops.GenxOp} answers what holds for an intrinsic, and an
 * {@link dev.lowerscope.genx.ops.OpCall} what holds for one call of it. Internal.
 */
package dev.lowerscope.genx.ops;
