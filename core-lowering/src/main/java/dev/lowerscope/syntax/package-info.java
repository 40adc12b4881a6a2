/**
 * LLVM's textual IR, from LLVM 3.7's dialect to LLVM 22's. {@link dev.lowerscope.syntax.Parser} reads it and goes on
 * after errors; {@link dev.lowerscope.syntax.Printer} writes it in LLVM's style with the origin of every line. The
 * parser checks only what it must to build a module; the rest is left to the verifier. Internal.
 */
package dev.lowerscope.syntax;
