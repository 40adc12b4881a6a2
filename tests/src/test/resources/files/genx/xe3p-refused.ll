; run: lower --platform Xe3P
target triple = "genx64-unknown-unknown"

; Three cache policies need the 64-bit mode, which has no binding table.
define spir_kernel void @mixed(i64 %address, i32 %surface) {
  %v = call <1 x i32> @llvm.vc.internal.lsc.load.ugm.v1i32.v1i1.v3i8.i64(<1 x i1> <i1 true>, i8 3, i8 3, i8 1, <3 x i8> <i8 2, i8 2, i8 2>, i64 0, i64 %address, i16 1, i32 0, <1 x i32> undef)
  call void @llvm.vc.internal.lsc.store.bti.v1i1.v2i8.i32.v1i32(<1 x i1> <i1 true>, i8 2, i8 3, i8 1, <2 x i8> zeroinitializer, i32 %surface, i32 0, i16 1, i32 0, <1 x i32> %v) ; error: the 64-bit mode
  ret void
}
