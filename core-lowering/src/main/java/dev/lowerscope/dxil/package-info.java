/** The DXIL target. {@link dev.lowerscope.dxil.DxilPipeline} lists its passes in order. Internal. */
package dev.lowerscope.dxil;
