; run: run --print --inputs src/test/resources/files/run/four-threads.yaml
; 1 << 40 is poison. A select that drops poison is none.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %by = load i32, ptr addrspace(1) %at
  %bit = shl i32 1, %by
  %unsafe = add nsw i32 %by, 2147483627
  %small = icmp slt i32 %by, 20
  %x = select i1 %small, i32 %unsafe, i32 %bit
  store i32 %x, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
