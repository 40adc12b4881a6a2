; run: lower --platform TGLLP
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @bales(i32 %in, i32 %out) #0 {
entry:
  %a = call <8 x float> @llvm.genx.oword.ld.v8f32(i32 0, i32 %in, i32 0)
  %b = call <8 x float> @llvm.genx.oword.ld.v8f32(i32 0, i32 %in, i32 8)
  %wide = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %in, i32 16)
  %i = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 24)
  %j = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 32)
  %w = call <8 x i16> @llvm.genx.oword.ld.v8i16(i32 0, i32 %in, i32 40)

  ; Regions, modifiers, saturation and a predicate, all in one instruction.
  %odd = call <8 x float> @llvm.genx.rdregionf.v8f32.v32f32.i16(<32 x float> %wide, i32 0, i32 8, i32 2, i16 4, i32 undef)
  %abs = call <8 x float> @llvm.fabs.v8f32(<8 x float> %odd)
  %d = fsub <8 x float> %a, %abs
  %sat = call <8 x float> @llvm.genx.sat.v8f32(<8 x float> %d)
  %p = fcmp ult <8 x float> %a, %b
  %r = call <32 x float> @llvm.genx.wrregionf.v32f32.v8f32.i16.v8i1(<32 x float> %wide, <8 x float> %sat, i32 0, i32 8, i32 1, i16 64, i32 undef, <8 x i1> %p)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 48, <32 x float> %r)

  ; An inversion and an extension.
  %not = xor <8 x i32> %i, splat (i32 -1)
  %z = zext <8 x i16> %w to <8 x i32>
  %and = and <8 x i32> %not, %z
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 56, <8 x i32> %and)

  ; A negation feeds max only if it cannot wrap.
  %wraps = sub <8 x i32> zeroinitializer, %i
  %exact = sub nsw <8 x i32> zeroinitializer, %j
  %max = call <8 x i32> @llvm.genx.smax.v8i32.v8i32(<8 x i32> %wraps, <8 x i32> %exact)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 64, <8 x i32> %max)

  ; A product and a sum, then a choice that becomes a predicate.
  %m = fmul contract <8 x float> %a, %b
  %mad = fadd contract <8 x float> %m, %a
  %chosen = select <8 x i1> %p, <8 x float> %mad, <8 x float> %b
  call void @llvm.genx.oword.st.v8f32(i32 %out, i32 72, <8 x float> %chosen)
  ret void
}

declare <8 x float> @llvm.genx.oword.ld.v8f32(i32, i32, i32)
declare <32 x float> @llvm.genx.oword.ld.v32f32(i32, i32, i32)
declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare <8 x i16> @llvm.genx.oword.ld.v8i16(i32, i32, i32)
declare <8 x float> @llvm.genx.rdregionf.v8f32.v32f32.i16(<32 x float>, i32, i32, i32, i16, i32)
declare <8 x float> @llvm.fabs.v8f32(<8 x float>)
declare <8 x float> @llvm.genx.sat.v8f32(<8 x float>)
declare <32 x float> @llvm.genx.wrregionf.v32f32.v8f32.i16.v8i1(<32 x float>, <8 x float>, i32, i32, i32, i16, i32, <8 x i1>)
declare void @llvm.genx.oword.st.v32f32(i32, i32, <32 x float>)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)
declare <8 x i32> @llvm.genx.smax.v8i32.v8i32(<8 x i32>, <8 x i32>)
declare void @llvm.genx.oword.st.v8f32(i32, i32, <8 x float>)

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32)* @bales, !"bales", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write"}
