/** Reducing a failure, and reporting it. Internal. */
package dev.lowerscope.ui.reduce;
