/** LLVM's types, and their sizes under a data layout. Internal. */
package dev.lowerscope.ir.type;
