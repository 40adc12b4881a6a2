/**
 * What operations mean, as code for the machine. A reader of a notation compiles a function by calling a
 * {@link dev.lowerscope.run.code.Coder}, so each meaning is written once for all notations. Nothing here shares code with the lowerings
 * that it is to judge. Internal.
 */
package dev.lowerscope.run.code;
