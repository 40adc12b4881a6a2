/** The main window, which lists the features. Internal. */
package dev.lowerscope.ui.window;
