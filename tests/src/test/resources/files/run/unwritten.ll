; run: run --print --inputs src/test/resources/files/run/four-threads.yaml
; Only the odd threads write their slot. The others have no value to compare, which is no difference.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  %slot = alloca i32
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %odd = trunc i64 %id to i1
  br i1 %odd, label %set, label %get
set:
  store i32 7, ptr %slot
  br label %get
get:
  %x = load i32, ptr %slot
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %x, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
