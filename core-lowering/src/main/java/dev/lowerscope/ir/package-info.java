/**
 * The in-memory form of LLVM IR. Values know their uses, and instructions know their {@link dev.lowerscope.ir.Origin}.
 * What no pass interprets (most attributes, most metadata) is kept as written. Names and strings hold one byte per
 * {@code char}, because LLVM's are bytes. Nothing here checks that a module is valid: that is the verifier's job.
 * Internal.
 */
package dev.lowerscope.ir;
