/** Rewrites of loads, stores, copies and atomics. Internal. */
package dev.lowerscope.transform.memory;
