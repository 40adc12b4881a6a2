/** What an editor does that takes knowing the language: completing, renaming, commenting and indenting. */
package dev.lowerscope.edit;
