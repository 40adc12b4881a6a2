/** The GenX target. {@link dev.lowerscope.genx.GenxPipeline} lists its passes in order. Internal. */
package dev.lowerscope.genx;
