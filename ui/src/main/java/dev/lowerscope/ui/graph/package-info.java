/** The control-flow graph. Internal. */
package dev.lowerscope.ui.graph;
