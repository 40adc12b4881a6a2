; run: lower --platform TGLLP
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @refused(i32 %in, i32 %out, i32 %n, i64 %p) #0 {
entry:
  %a = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 0)
  %f = call <8 x float> @llvm.genx.oword.ld.v8f32(i32 0, i32 %in, i32 8)
  %d = call <4 x double> @llvm.genx.oword.ld.v4f64(i32 0, i32 %in, i32 16)
  %on = icmp slt <8 x i32> %a, splat (i32 3)
  %e1 = call <8 x i32> @llvm.genx.gather.scaled.v8i32.v8i1.v8i32(<8 x i1> %on, i32 %n, i16 0, i32 %in, i32 0, <8 x i32> %a, <8 x i32> undef) ; error: must be a constant integer
  %e2 = call <8 x i32> @llvm.genx.gather.scaled.v8i32.v8i1.v8i32(<8 x i1> %on, i32 7, i16 0, i32 %in, i32 0, <8 x i32> %a, <8 x i32> undef) ; error: must be 0 (1), 1 (2) or 2 (4)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 24, <8 x i32> %e2)
  %e3 = call <12 x i32> @llvm.genx.oword.ld.v12i32(i32 0, i32 %in, i32 0) ; error: moves 16, 32, 64, 128 or 256 bytes
  call void @llvm.genx.oword.st.v12i32(i32 %out, i32 0, <12 x i32> %e3) ; error: moves 16, 32
  %e4 = call <3 x i32> @llvm.genx.dword.atomic2.inc.v3i32.v3i1(<3 x i1> <i1 true, i1 true, i1 true>, i32 %out, <3 x i32> zeroinitializer) ; error: cannot run on 3 lanes
  %e5 = call <8 x i32> @llvm.genx.gather4.masked.scaled2.v8i32.v8i32.v8i1(i32 3, i16 0, i32 %in, i32 0, <8 x i32> %a, <8 x i1> %on) ; error: must have 64 bytes
  %e6 = call <8 x i32> @llvm.genx.raw.send2.v8i32.v8i1.v8i32(i8 0, i8 4, <8 x i1> %on, i8 1, i8 1, i8 10, i32 0, i32 0, <8 x i32> %a, <8 x i32> undef) ; error: has 8 lanes, but the execution size is 16
  call void @llvm.genx.lsc.fence.i1(i1 true, i8 0, i8 0, i8 0) ; error: needs LSC messages, which TGLLP lacks
  %e7 = fadd <4 x double> %d, %d ; error: needs double-precision arithmetic
  %e8 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %a, i32 0, i32 4, i32 2, i16 8, i32 undef) ; error: reaches element 8
  %e9 = call <8 x float> @llvm.sin.v8f32(<8 x float> %f) ; error: only an approximate
  %e10 = frem <8 x float> %f, %f ; error: no remainder of floats
  %e11 = call <8 x float> @llvm.genx.made.up(<8 x float> %f) ; error: no instruction for llvm.genx.made.up
  %e12 = call <8 x i16> @llvm.genx.add.addr.v8i16.i16(i16 0, <8 x i16> zeroinitializer) ; error: cannot write llvm.genx.add.addr
  %e13 = add <8192 x i32> zeroinitializer, zeroinitializer ; error: larger than the registers
  %e14 = call <8 x i32> @llvm.genx.cbit.v8i32() ; error: takes 1 argument, not 0
  call void @llvm.genx.oword.st.v8f32(i32 %out, i32 32, <8 x float> %e10)
  call void @llvm.genx.oword.st.v8i16(i32 %out, i32 40, <8 x i16> %e12)
  ret void
}

declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare <8 x float> @llvm.genx.oword.ld.v8f32(i32, i32, i32)
declare <4 x double> @llvm.genx.oword.ld.v4f64(i32, i32, i32)
declare <8 x i32> @llvm.genx.gather.scaled.v8i32.v8i1.v8i32(<8 x i1>, i32, i16, i32, i32, <8 x i32>, <8 x i32>)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)
declare <12 x i32> @llvm.genx.oword.ld.v12i32(i32, i32, i32)
declare void @llvm.genx.oword.st.v12i32(i32, i32, <12 x i32>)
declare <3 x i32> @llvm.genx.dword.atomic2.inc.v3i32.v3i1(<3 x i1>, i32, <3 x i32>)
declare <8 x i32> @llvm.genx.gather4.masked.scaled2.v8i32.v8i32.v8i1(i32, i16, i32, i32, <8 x i32>, <8 x i1>)
declare <8 x i32> @llvm.genx.raw.send2.v8i32.v8i1.v8i32(i8, i8, <8 x i1>, i8, i8, i8, i32, i32, <8 x i32>, <8 x i32>)
declare void @llvm.genx.lsc.fence.i1(i1, i8, i8, i8)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <8 x float> @llvm.sin.v8f32(<8 x float>)
declare <8 x float> @llvm.genx.made.up(<8 x float>)
declare <8 x i32> @llvm.genx.va.lbp.creation.v8i32(i32, float, float, i32)
declare <8 x i32> @llvm.genx.cbit.v8i32()
declare void @llvm.genx.oword.st.v8f32(i32, i32, <8 x float>)

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32, i64)* @refused, !"refused", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"", !"svmptr_t"}
