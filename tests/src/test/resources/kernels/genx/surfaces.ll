; platforms: SKL TGLLP
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare <8 x float> @llvm.genx.oword.ld.v8f32(i32, i32, i32)
declare <8 x i64> @llvm.genx.oword.ld.v8i64(i32, i32, i32)
declare <32 x i32> @llvm.genx.oword.ld.v32i32(i32, i32, i32)
declare <16 x float> @llvm.genx.3d.sample.v16f32.v8i1.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32(i32, <8 x i1>, i32, i16, i32, i32, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>, <8 x float>)
declare <8 x float> @llvm.genx.rdregionf.v8f32.v16f32.i16(<16 x float>, i32, i32, i32, i16, i32)
declare <8 x i32> @llvm.genx.svm.atomic.add.v8i32.v8i1.v8i64(<8 x i1>, <8 x i64>, <8 x i32>, <8 x i32>)
declare void @llvm.genx.svm.block.st.i64.v8i32(i64, <8 x i32>)
declare <32 x i32> @llvm.genx.gather.scaled.v32i32.v32i1.v32i32(<32 x i1>, i32, i16, i32, i32, <32 x i32>, <32 x i32>)
declare void @llvm.genx.oword.st.v32i32(i32, i32, <32 x i32>)
declare <8 x i32> @llvm.genx.raw.send.v8i32.i1.v8i32(i32, i1, i32, i32, <8 x i32>, <8 x i32>)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)

define dllexport spir_kernel void @surfaces(i32 %in, i32 %out, i32 %image, i32 %sampler, i64 %p) #0 {
entry:
  %a = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 0)
  %b = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 8)
  %u = call <8 x float> @llvm.genx.oword.ld.v8f32(i32 0, i32 %in, i32 16)
  %v = call <8 x float> @llvm.genx.oword.ld.v8f32(i32 0, i32 %in, i32 24)
  %addresses = call <8 x i64> @llvm.genx.oword.ld.v8i64(i32 0, i32 %in, i32 32)
  %offsets = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 40)
  %on = icmp slt <8 x i32> %a, %b
  %texel = call <16 x float> @llvm.genx.3d.sample.v16f32.v8i1.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32.v8f32(i32 2, <8 x i1> %on, i32 3, i16 0, i32 %sampler, i32 %image, <8 x float> %u, <8 x float> %v, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer, <8 x float> zeroinitializer)
  %green = call <8 x float> @llvm.genx.rdregionf.v8f32.v16f32.i16(<16 x float> %texel, i32 0, i32 8, i32 1, i16 32, i32 undef)
  %level = fptosi <8 x float> %green to <8 x i32>
  %count = call <8 x i32> @llvm.genx.svm.atomic.add.v8i32.v8i1.v8i64(<8 x i1> %on, <8 x i64> %addresses, <8 x i32> %level, <8 x i32> undef)
  call void @llvm.genx.svm.block.st.i64.v8i32(i64 %p, <8 x i32> %count)
  %inside = icmp ult <32 x i32> %offsets, <i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096, i32 4096>
  %wide = call <32 x i32> @llvm.genx.gather.scaled.v32i32.v32i1.v32i32(<32 x i1> %inside, i32 2, i16 0, i32 %in, i32 0, <32 x i32> %offsets, <32 x i32> undef)
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 48, <32 x i32> %wide)
  %reply = call <8 x i32> @llvm.genx.raw.send.v8i32.i1.v8i32(i32 0, i1 true, i32 10, i32 34603008, <8 x i32> %a, <8 x i32> undef)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 56, <8 x i32> %reply)
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32, i32, i64)* @surfaces, !"surfaces", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 2, i32 1, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"image2d_t read_write", !"sampler_t", !"svmptr_t"}
