/** The list of diagnostics. Internal. */
package dev.lowerscope.ui.diagnostics;
