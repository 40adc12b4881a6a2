/**
 * What a target must offer ({@link dev.lowerscope.pass.Target}), what a pass gets to work with
 * ({@link dev.lowerscope.pass.PassContext}), and the driver that takes text through them
 * ({@link dev.lowerscope.pass.Driver}). The driver throws nothing but cancellation: every problem, our own bugs
 * included, is a diagnostic. Internal.
 */
package dev.lowerscope.pass;
