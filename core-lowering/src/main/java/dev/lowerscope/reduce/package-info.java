/** Makes a small file that fails in the same way as a large one, and a bug report of that. */
package dev.lowerscope.reduce;
