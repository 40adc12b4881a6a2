/** HLSL and OpenCL C, made into LLVM IR by the user's clang; and the way back from IR to the source that it names. */
package dev.lowerscope.frontend;
