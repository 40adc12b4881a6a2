/**
 * Writes vISA's text, one instruction for each bale. vISA has virtual registers, so every value gets a variable of its
 * own, unless it can take over that of a value which it outlives. Internal.
 */
package dev.lowerscope.genx.emit;
