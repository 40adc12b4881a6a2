/**
 * The pass {@code spirv-structurizer}. Vulkan wants every loop and every branch to name the block where its paths merge, and
 * lets a path leave only by that block, by a break or a continue of the innermost loop, or by a return. Internal.
 */
package dev.lowerscope.spirv.structure;
