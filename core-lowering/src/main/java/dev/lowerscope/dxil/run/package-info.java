/** What DXIL's intrinsics and operations compute. Internal. */
package dev.lowerscope.dxil.run;
