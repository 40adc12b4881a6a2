/** Tells whether two programs compute the same, starting at {@link dev.lowerscope.run.verdict.Trial}. Internal. */
package dev.lowerscope.run.verdict;
