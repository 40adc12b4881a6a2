/** What a GenX module is compiled for: the platform, its features and types, and the kernels. Internal. */
package dev.lowerscope.genx.platform;
