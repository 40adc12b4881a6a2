/** The table {@code spirv.ops}: SPIR-V's grammar, and what lowers to each of its entries. Internal. */
package dev.lowerscope.spirv.table;
