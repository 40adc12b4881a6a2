/** The attributes of functions, calls and parameters. Internal. */
package dev.lowerscope.ir.attribute;
