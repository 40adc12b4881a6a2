package dev.lowerscope.dxil.container;

/** One part of a container. {@code about} says in words what it holds. */
record Part(String name, String about, ByteWriter content) {}
