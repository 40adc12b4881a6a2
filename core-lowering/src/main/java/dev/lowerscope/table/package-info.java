/** What the op tables of all targets share: their file format, and search in their rows. Internal. */
package dev.lowerscope.table;
