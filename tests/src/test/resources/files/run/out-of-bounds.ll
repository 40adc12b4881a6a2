; run: run --inputs src/test/resources/files/run/four-threads.yaml
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %next = add i64 %id, 1
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %next
  store i32 1, ptr addrspace(1) %at ; error: thread 3,0,0
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
