/** Writes a module in the bitcode of LLVM 3.7, as far as a shader needs it. */
package dev.lowerscope.dxil.bitcode;
