/** GenX's passes. Internal. */
package dev.lowerscope.genx.passes;
