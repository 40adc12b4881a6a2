/** The table of DXIL operations: reading it, showing it, exporting it, and calls of its operations. Internal. */
package dev.lowerscope.dxil.table;
