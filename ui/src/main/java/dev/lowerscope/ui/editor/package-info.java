/** Features of the panes. Each attaches itself to every document in its {@code install}. Internal. */
package dev.lowerscope.ui.editor;
