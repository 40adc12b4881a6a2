/** The RUN lines of LLVM's lit tests. Internal. */
package dev.lowerscope.lit;
