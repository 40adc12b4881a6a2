/** DXIL's metadata: writing it, and reading it back from our own output or from DXC's. Internal. */
package dev.lowerscope.dxil.metadata;
