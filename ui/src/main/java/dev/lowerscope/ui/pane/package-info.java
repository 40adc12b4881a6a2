/** The panes of a document, side by side. Internal. */
package dev.lowerscope.ui.pane;
