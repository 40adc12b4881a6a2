/** Rewrites of control flow and of calls. Internal. */
package dev.lowerscope.transform.flow;
