/** The view models of one open document: its lowering, what its panes show, and the cursor. Internal. */
package dev.lowerscope.ui.document;
