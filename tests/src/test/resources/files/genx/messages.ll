; run: lower --platform TGLLP
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @messages(i32 %in, i32 %out, i32 %image, i32 %sampler, i64 %p) #0 {
entry:
  %a = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 0)
  %b = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 8)
  %u = call <8 x float> @llvm.genx.oword.ld.v8f32(i32 0, i32 %in, i32 16)
  %addresses = call <8 x i64> @llvm.genx.oword.ld.v8i64(i32 0, i32 %in, i32 24)
  %on = icmp slt <8 x i32> %a, %b

  ; Only the zeros after the last live argument are dropped, and one argument always stays.
  %s = call <32 x float> @llvm.genx.3d.sample.v32f32.v8i1.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32(i32 0, <8 x i1> %on, i32 15, i16 0, i32 %sampler, i32 %image, <8 x float> zeroinitializer, <8 x float> %u, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 32, <32 x float> %s)
  %t = call <8 x float> @llvm.genx.3d.sample.v8f32.v8i1.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32(i32 24, <8 x i1> splat (i1 true), i32 1, i16 0, i32 %sampler, i32 %image, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer)
  call void @llvm.genx.oword.st.v8f32(i32 %out, i32 40, <8 x float> %t)
  %old = call <8 x i32> @llvm.genx.dword.atomic2.imin.v8i32.v8i1.v8i32(<8 x i1> %on, i32 254, <8 x i32> %a, <8 x i32> %b)
  %g = call <8 x i32> @llvm.genx.svm.gather.v8i32.v8i1.v8i64(<8 x i1> %on, i32 0, <8 x i64> %addresses, <8 x i32> %b)
  call void @llvm.genx.svm.block.st.i64.v8i32(i64 %p, <8 x i32> %g)
  %m = call <64 x i8> @llvm.genx.media.ld.v64i8(i32 0, i32 %image, i32 0, i32 12, i32 3, i32 4)
  call void @llvm.genx.oword.st.v64i8(i32 %out, i32 48, <64 x i8> %m)
  %reply = call <8 x i32> @llvm.genx.raw.send.v8i32.i1.v8i32(i32 0, i1 true, i32 10, i32 34603008, <8 x i32> %a, <8 x i32> undef)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 56, <8 x i32> %reply)

  ; A message of 32 lanes is split, and its halves share one predicate register.
  %offsets = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 64)
  %inside = icmp ult <32 x i32> %offsets, splat (i32 4096)
  %wide = call <32 x i32> @llvm.genx.gather.scaled.v32i32.v32i1.v32i32(<32 x i1> %inside, i32 2, i16 0, i32 %in, i32 0, <32 x i32> %offsets, <32 x i32> undef)
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 72, <32 x i32> %wide)
  call void @llvm.genx.fence(i8 33)
  call void @llvm.genx.barrier()
  ret void
}

declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare <8 x float> @llvm.genx.oword.ld.v8f32(i32, i32, i32)
declare <8 x i64> @llvm.genx.oword.ld.v8i64(i32, i32, i32)
declare <32 x float> @llvm.genx.3d.sample.v32f32.v8i1.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32(i32, <8 x i1>, i32, i16, i32, i32, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>)
declare void @llvm.genx.oword.st.v32f32(i32, i32, <32 x float>)
declare <8 x float> @llvm.genx.3d.sample.v8f32.v8i1.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32(i32, <8 x i1>, i32, i16, i32, i32, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>)
declare void @llvm.genx.oword.st.v8f32(i32, i32, <8 x float>)
declare <8 x i32> @llvm.genx.dword.atomic2.imin.v8i32.v8i1.v8i32(<8 x i1>, i32, <8 x i32>, <8 x i32>)
declare <8 x i32> @llvm.genx.svm.gather.v8i32.v8i1.v8i64(<8 x i1>, i32, <8 x i64>, <8 x i32>)
declare void @llvm.genx.svm.block.st.i64.v8i32(i64, <8 x i32>)
declare <64 x i8> @llvm.genx.media.ld.v64i8(i32, i32, i32, i32, i32, i32)
declare void @llvm.genx.oword.st.v64i8(i32, i32, <64 x i8>)
declare <8 x i32> @llvm.genx.raw.send.v8i32.i1.v8i32(i32, i1, i32, i32, <8 x i32>, <8 x i32>)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)
declare <32 x i32> @llvm.genx.oword.ld.v32i32(i32, i32, i32)
declare <32 x i32> @llvm.genx.gather.scaled.v32i32.v32i1.v32i32(<32 x i1>, i32, i16, i32, i32, <32 x i32>, <32 x i32>)
declare void @llvm.genx.oword.st.v32i32(i32, i32, <32 x i32>)
declare void @llvm.genx.fence(i8)
declare void @llvm.genx.barrier()

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32, i32, i64)* @messages, !"messages", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 2, i32 1, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"image2d_t read_write", !"sampler_t", !"svmptr_t"}
