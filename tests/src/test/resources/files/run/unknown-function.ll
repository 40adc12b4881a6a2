; run: run --inputs src/test/resources/files/run/four-threads.yaml
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  %x = call spir_func i32 @elsewhere() ; error: @elsewhere
  store i32 %x, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @elsewhere()
