/** Themes and icons. Internal. */
package dev.lowerscope.ui.style;
