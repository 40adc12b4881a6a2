/**
 * The machine that every notation is compiled for. Internal.
 *
 * <p>A function is {@link dev.lowerscope.run.machine.Code}: a row of steps, each of which works on one lane in the slots of a frame. A slot
 * holds 64 bits and, beside them, the number of the reason why they are poison, or 0. A thread runs alone until it needs others, for
 * a wave operation or a barrier. {@link dev.lowerscope.run.machine.Scheduler} then says who goes on together.
 */
package dev.lowerscope.run.machine;
