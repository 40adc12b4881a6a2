/** Operations on types that a target lacks, in terms of those that it has. Internal. */
package dev.lowerscope.transform.legalize;
