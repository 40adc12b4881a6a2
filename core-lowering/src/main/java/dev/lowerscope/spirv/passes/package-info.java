/** The passes that kernels and shaders share. Internal. */
package dev.lowerscope.spirv.passes;
