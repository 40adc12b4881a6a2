package dev.lowerscope.run.machine;

/**
 * What an API leaves to the device.
 *
 * @param relaxed whether all its arithmetic may be approximate, and may flush denormals, as in shaders
 * @param robust whether a buffer reads as zero past its end, and ignores writes there
 */
public record Api(String name, boolean relaxed, boolean robust) {}
