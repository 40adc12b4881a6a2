/** The open documents, and the frame of the window that features install themselves into. Internal. */
package dev.lowerscope.ui.workspace;
