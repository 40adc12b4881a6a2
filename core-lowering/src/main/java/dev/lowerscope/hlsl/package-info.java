/** What clang's IR for HLSL says in the same way for DXIL and for Vulkan. Internal. */
package dev.lowerscope.hlsl;
