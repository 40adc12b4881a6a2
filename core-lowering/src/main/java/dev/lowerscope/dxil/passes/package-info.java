/** DXIL's passes, except those on memory, resources and metadata. Internal. */
package dev.lowerscope.dxil.passes;
