/**
 * The step {@code spirv-emit}: from the IR that the passes leave to a SPIR-V module. LLVM's pointers have no pointee and
 * SPIR-V's do, so every result carries its own type, and a use that wants another one casts it. Internal.
 */
package dev.lowerscope.spirv.emit;
