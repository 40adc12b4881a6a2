/** How LLVM IR spells what only SPIR-V has: its instructions as calls, its opaque types, its decorations. Internal. */
package dev.lowerscope.spirv.calls;
