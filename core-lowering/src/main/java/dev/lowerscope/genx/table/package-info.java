/**
 * The table of GenX intrinsics. A {@link dev.lowerscope.genx.table.GenxOp} answers what holds for an intrinsic, and an
 * {@link dev.lowerscope.genx.table.OpCall} what holds for one call of it. Internal.
 */
package dev.lowerscope.genx.table;
