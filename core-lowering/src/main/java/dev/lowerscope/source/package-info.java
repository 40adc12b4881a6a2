/**
 * Source text, spans and diagnostics. A diagnostic stores offsets only; its line, column and caret are derived from
 * the text when it is shown. Internal.
 */
package dev.lowerscope.source;
