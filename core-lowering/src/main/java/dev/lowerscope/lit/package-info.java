/** Tests in the manner of LLVM's lit and FileCheck: their RUN lines, read and run without a shell, and their checks, matched and written. */
package dev.lowerscope.lit;
