/** The view models of one open document: its text, what its panes show, and the cursor. Internal. */
package dev.lowerscope.ui.document;
