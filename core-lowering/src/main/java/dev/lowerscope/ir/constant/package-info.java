/** The constants that are plain data, and the folding of operations on them. Internal. */
package dev.lowerscope.ir.constant;
