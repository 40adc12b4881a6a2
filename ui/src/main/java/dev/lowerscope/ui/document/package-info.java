/** What a tab holds: the passes and functions, Before and After, and the graph. Internal. */
package dev.lowerscope.ui.document;
