/** Writing and copying what the panes show. Internal. */
package dev.lowerscope.ui.export;
