/** Compiles LLVM IR for the machine, starting at {@link dev.lowerscope.run.llvm.IrProgram}. Internal. */
package dev.lowerscope.run.llvm;
