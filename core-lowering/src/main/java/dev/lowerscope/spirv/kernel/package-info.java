/** What only OpenCL kernels need: memory with a byte layout, and what runs around a kernel. Internal. */
package dev.lowerscope.spirv.kernel;
