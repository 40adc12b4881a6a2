/** What only Vulkan shaders need: entry points, resources and logical addressing. Internal. */
package dev.lowerscope.spirv.vulkan;
