/**
 * The SPIR-V target, for OpenCL kernels and Vulkan shaders. Passes bring the IR to a form in which every instruction is one
 * of SPIR-V's, or a call named after one; {@code emit} then turns that into the model of {@code module}. Internal.
 */
package dev.lowerscope.spirv;
