/** A SPIR-V module in memory, what it requires, and its text and binary forms. Nothing here knows LLVM IR. Internal. */
package dev.lowerscope.spirv.module;
