/** Variables and stack slots: the passes that give them types, and their accesses addresses, that DXIL has. Internal. */
package dev.lowerscope.dxil.memory;
