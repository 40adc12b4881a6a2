/** Small controls and pieces of layout that several views share. They know no document. Internal. */
package dev.lowerscope.ui.widget;
