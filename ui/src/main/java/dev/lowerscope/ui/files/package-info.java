/** Opening files and examples, and watching files for changes. Internal. */
package dev.lowerscope.ui.files;
