/**
 * What SPIR-V computes: in a binary, from {@link dev.lowerscope.spirv.run.BinaryProgram}, and in the IR of kernels and shaders. An
 * instruction has one meaning for both, by its name. The meaning of a builtin or an intrinsic never comes from the op table's rules, so
 * that a wrong rule shows. Internal.
 */
package dev.lowerscope.spirv.run;
