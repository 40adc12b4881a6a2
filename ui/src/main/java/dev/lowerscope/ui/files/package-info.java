/** Opening, saving and watching files. Internal. */
package dev.lowerscope.ui.files;
