/** The panels under the code, which follow the document in front. Internal. */
package dev.lowerscope.ui.panel;
