; run: lower --platform DG2
target triple = "genx64-unknown-unknown"

; The host cannot read private memory, so this string gets a copy.
@private = internal constant [6 x i8] c"x=%d\0A\00"
@first = internal addrspace(2) constant [2 x i8] c"a\00"
@second = internal addrspace(2) constant [2 x i8] c"b\00"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %failed = call i32 (ptr, ...) @printf(ptr @private, i32 %x)
  %a = call i32 @llvm.vc.internal.print.format.index.p2(ptr addrspace(2) @first)
  %b = call i32 @llvm.vc.internal.print.format.index.p2(ptr addrspace(2) @second)
  %sum = add i32 %a, %b
  %all = add i32 %sum, %failed
  store i32 %all, ptr addrspace(1) %out
  ret void
}

declare i32 @printf(ptr, ...)
