/** Choosing a target and its options, and what the target says of the module. Internal. */
package dev.lowerscope.ui.target;
