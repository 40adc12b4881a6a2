; run: lower --platform DG2
target triple = "genx64-unknown-unknown"

declare void @next(i32) "CMCallable"
declare void @llvm.genx.output.1.i16(i16)

define spir_kernel void @goes_on(i32 "VCArgumentIOKind"="3" %x, ptr addrspace(1) %out) {
  call void @next(i32 %x) ; error: must be the last thing
  store i32 %x, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @other_type(i32 "VCArgumentIOKind"="2" %x) {
  call void @llvm.genx.output.1.i16(i16 1) ; error: do not fit the arguments
  ret void
}

define void @helper() {
  call void @llvm.genx.output.1.i16(i16 1) ; error: only a kernel can hand values on
  ret void
}

define spir_kernel void @by_way_of_another(i16 "VCArgumentIOKind"="2" %x) {
  call void @helper()
  ret void
}
