/** The inputs of a run and the results that it should give, and their file: the YAML of llvm/offload-test-suite. Internal. */
package dev.lowerscope.run.pipeline;
