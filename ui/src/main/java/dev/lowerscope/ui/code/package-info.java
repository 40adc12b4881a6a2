/** A control that shows and edits code of any size. It knows no document. Internal. */
package dev.lowerscope.ui.code;
