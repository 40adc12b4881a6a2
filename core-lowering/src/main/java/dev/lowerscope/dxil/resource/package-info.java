/** Resources: their types and bindings, and the passes that turn pointers into them into buffer operations. Internal. */
package dev.lowerscope.dxil.resource;
