; run: run --steps 10000 --inputs src/test/resources/files/run/four-threads.yaml
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  br label %again
again:
  br label %again ; error: the run has not ended after 10,000 steps
}
