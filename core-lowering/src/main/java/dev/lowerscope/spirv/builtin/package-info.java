/** The pass {@code spirv-lower-builtins}: OpenCL's functions, LLVM's intrinsics and atomics as SPIR-V's instructions. Internal. */
package dev.lowerscope.spirv.builtin;
