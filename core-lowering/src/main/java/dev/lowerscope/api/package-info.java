/**
 * Lowerscope as a library. This is the only package that keeps working from one release to the next; all the others are
 * internal.
 */
package dev.lowerscope.api;
