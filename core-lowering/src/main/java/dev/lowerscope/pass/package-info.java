/** What a pass is, what it gets to work with, and what it has changed. Internal. */
package dev.lowerscope.pass;
