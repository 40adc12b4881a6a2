/** The code pane, and the parts that attach to it. Internal. */
package dev.lowerscope.ui.editor;
