/** Tests in the window: their verdicts, folders of them, and writing their checks. Internal. */
package dev.lowerscope.ui.lit;
