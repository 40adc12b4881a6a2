/** Rewrites that no target owns. Here are the small tools that the packages below share. Internal. */
package dev.lowerscope.transform;
