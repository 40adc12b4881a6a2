; platforms: DG2 PVC
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <32 x i32> @llvm.genx.oword.ld.v32i32(i32, i32, i32)
declare <16 x i16> @llvm.genx.oword.ld.v16i16(i32, i32, i32)
declare <16 x i32> @llvm.genx.oword.ld.v16i32(i32, i32, i32)
declare <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.v16i16(<32 x i32>, i32, i32, i32, <16 x i16>, i32)
declare <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32)
declare <16 x i32> @llvm.genx.lsc.load.bti.v16i32.v16i1.v16i32(<16 x i1>, i8, i8, i8, i16, i32, i8, i8, i8, i8, <16 x i32>, i32)
declare <16 x i32> @llvm.genx.lsc.xatomic.bti.v16i32.v16i1.v16i32(<16 x i1>, i8, i8, i8, i16, i32, i8, i8, i8, i8, <16 x i32>, <16 x i32>, <16 x i32>, i32, <16 x i32>)
declare <7 x i32> @llvm.genx.rdregioni.v7i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <7 x i32> @llvm.genx.cbit.v7i32.v7i32(<7 x i32>)
declare <32 x i32> @llvm.genx.wrregioni.v32i32.v7i32.i16.i1(<32 x i32>, <7 x i32>, i32, i32, i32, i16, i32, i1)
declare void @llvm.genx.oword.st.v32i32(i32, i32, <32 x i32>)

define dllexport spir_kernel void @lookup(i32 %in, i32 %out, i16 %at) #0 {
entry:
  %table = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 0)
  %offsets = call <16 x i16> @llvm.genx.oword.ld.v16i16(i32 0, i32 %in, i32 8)
  %addresses = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 16)
  %found = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.v16i16(<32 x i32> %table, i32 0, i32 1, i32 0, <16 x i16> %offsets, i32 undef)
  %window = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %table, i32 0, i32 16, i32 1, i16 %at, i32 undef)
  %key = xor <16 x i32> %window, %addresses
  %on = icmp sgt <16 x i32> %key, zeroinitializer
  %v = call <16 x i32> @llvm.genx.lsc.load.bti.v16i32.v16i1.v16i32(<16 x i1> %on, i8 0, i8 2, i8 2, i16 1, i32 0, i8 3, i8 1, i8 1, i8 0, <16 x i32> %found, i32 %in)
  %old = call <16 x i32> @llvm.genx.lsc.xatomic.bti.v16i32.v16i1.v16i32(<16 x i1> %on, i8 12, i8 0, i8 0, i16 1, i32 0, i8 3, i8 1, i8 1, i8 0, <16 x i32> %addresses, <16 x i32> %v, <16 x i32> undef, i32 %out, <16 x i32> undef)
  %part = call <7 x i32> @llvm.genx.rdregioni.v7i32.v16i32.i16(<16 x i32> %old, i32 0, i32 7, i32 1, i16 0, i32 undef)
  %bits = call <7 x i32> @llvm.genx.cbit.v7i32.v7i32(<7 x i32> %part)
  %r = call <32 x i32> @llvm.genx.wrregioni.v32i32.v7i32.i16.i1(<32 x i32> %table, <7 x i32> %bits, i32 0, i32 7, i32 2, i16 0, i32 undef, i1 true)
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 24, <32 x i32> %r)
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i16)* @lookup, !"lookup", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !""}
