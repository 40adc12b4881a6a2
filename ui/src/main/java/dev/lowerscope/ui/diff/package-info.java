/** The diff of Before and After. Internal. */
package dev.lowerscope.ui.diff;
