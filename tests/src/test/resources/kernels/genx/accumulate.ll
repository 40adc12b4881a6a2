; platforms: SKL DG2 PVC
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <32 x float> @llvm.genx.oword.ld.v32f32(i32, i32, i32)
declare <32 x float> @llvm.genx.absf.v32f32(<32 x float>)
declare <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float>, i32, i32, i32, i16, i32)
declare <16 x float> @llvm.genx.sqrt.v16f32(<16 x float>)
declare <16 x float> @llvm.genx.inv.v16f32(<16 x float>)
declare <16 x float> @llvm.genx.sat.v16f32(<16 x float>)
declare void @llvm.genx.oword.st.v16f32(i32, i32, <16 x float>)

define dllexport spir_kernel void @accumulate(i32 %in, i32 %out, i32 %rows) #0 {
entry:
  br label %row
row:
  %i = phi i32 [ 0, %entry ], [ %next, %row ]
  %sum = phi <32 x float> [ zeroinitializer, %entry ], [ %more, %row ]
  %v = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %in, i32 %i)
  %abs = call <32 x float> @llvm.genx.absf.v32f32(<32 x float> %v)
  %square = fmul contract <32 x float> %v, %abs
  %more = fsub contract <32 x float> %sum, %square
  %next = add i32 %i, 8
  %again = icmp ult i32 %next, %rows
  br i1 %again, label %row, label %done
done:
  %low = shufflevector <32 x float> %more, <32 x float> undef, <16 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14, i32 16, i32 18, i32 20, i32 22, i32 24, i32 26, i32 28, i32 30>
  %high = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %more, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %pairs = fadd contract <16 x float> %low, %high
  %root = call <16 x float> @llvm.genx.sqrt.v16f32(<16 x float> %pairs)
  %scale = call <16 x float> @llvm.genx.inv.v16f32(<16 x float> %root)
  %unit = call <16 x float> @llvm.genx.sat.v16f32(<16 x float> %scale)
  call void @llvm.genx.oword.st.v16f32(i32 %out, i32 0, <16 x float> %unit)
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32)* @accumulate, !"accumulate", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !""}
