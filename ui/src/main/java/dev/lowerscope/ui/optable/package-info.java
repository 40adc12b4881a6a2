/** Browsing the op table. Internal. */
package dev.lowerscope.ui.optable;
