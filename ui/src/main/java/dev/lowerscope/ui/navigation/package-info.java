/** Getting around: the palette, definitions, the list of functions, and filters. Internal. */
package dev.lowerscope.ui.navigation;
