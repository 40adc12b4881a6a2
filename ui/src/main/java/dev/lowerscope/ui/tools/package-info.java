/** Running the user's own compiler and validators. Internal. */
package dev.lowerscope.ui.tools;
