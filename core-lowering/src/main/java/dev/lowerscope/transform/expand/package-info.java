/** Intrinsics in terms of simpler operations. Internal. */
package dev.lowerscope.transform.expand;
