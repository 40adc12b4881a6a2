/** The pass {@code spirv-structurizer}. Start at {@link dev.lowerscope.spirv.structure.Structurizer}. Internal. */
package dev.lowerscope.spirv.structure;
