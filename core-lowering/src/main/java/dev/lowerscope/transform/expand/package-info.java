/**
 * Intrinsics in terms of simpler operations. {@link dev.lowerscope.transform.expand.Expander} is the entry point, and each rule
 * stands under its equation. Internal.
 */
package dev.lowerscope.transform.expand;
