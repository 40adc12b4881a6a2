/** What the window asks about a source and its listing. Internal. */
package dev.lowerscope.inspect;
