/** Takes a source through a reader and a target's pipeline. Every problem, our own bugs too, is a diagnostic. Internal. */
package dev.lowerscope.driver;
