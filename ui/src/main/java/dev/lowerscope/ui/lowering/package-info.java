/** The lowering of one document: how it is kept up with the text, and what has come of it. Internal. */
package dev.lowerscope.ui.lowering;
