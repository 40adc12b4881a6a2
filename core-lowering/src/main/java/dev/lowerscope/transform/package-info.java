/** Passes and rewrites that no target owns. Internal. */
package dev.lowerscope.transform;
