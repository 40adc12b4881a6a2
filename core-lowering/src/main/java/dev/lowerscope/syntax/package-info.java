/**
 * Text, read and written. {@link dev.lowerscope.syntax.Parser} reads LLVM IR, from the dialect of LLVM 3.7 to that of
 * LLVM 23, and goes on after errors. It checks only what it must to build a module, and leaves the rest to the verifier.
 * {@link dev.lowerscope.syntax.Printer} writes a module in LLVM's style.
 *
 * <p>Every printer, of any notation, returns a {@link dev.lowerscope.syntax.Listing}: text with the origin of each line
 * and, on request, the {@link dev.lowerscope.syntax.Statement} that the line shows. For text that we did not print, the
 * reader of its {@link dev.lowerscope.syntax.Notation} finds the same statements. Internal.
 */
package dev.lowerscope.syntax;
