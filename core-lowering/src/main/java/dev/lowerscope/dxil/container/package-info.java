/** What Direct3D 12 loads: the passes that only a container needs, and its parts. */
package dev.lowerscope.dxil.container;
