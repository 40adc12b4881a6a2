/** Metadata nodes, and what they hold. Internal. */
package dev.lowerscope.ir.metadata;
