/** A shader's inputs and outputs: their intrinsics, their semantics, and their places in registers. */
package dev.lowerscope.dxil.signature;
