; run: run --print
; The kernel names @cell first, and @link's first value must still find it.
target triple = "genx64-unknown-unknown"

@cell = internal global [300 x i32] zeroinitializer
@link = internal global ptr @cell

define spir_kernel void @main(ptr addrspace(1) %out) {
  store volatile i32 42, ptr @cell
  %address = load volatile ptr, ptr @link
  %x = load i32, ptr %address
  store i32 %x, ptr addrspace(1) %out
  ret void
}
