; One tile of a matrix product on the systolic array: 4 x 16 floats from rows of halves, with a ReLU.
; Choose DG2 to see what that platform lacks.

target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @multiply(i32 %in, i32 %out, i64 %weights, i32 %depth) #0 {
entry:
  %tile = call i32 @llvm.genx.group.id.x()
  %column = shl i32 %tile, 4
  br label %step
step:
  %k = phi i32 [ 0, %entry ], [ %next, %step ]
  %sum = phi <64 x float> [ zeroinitializer, %entry ], [ %more, %step ]

  ; A 2D block of 16 x 16 weights, packed in pairs as DPAS wants them. Its execution size is 1.
  %b = call <128 x i32> @llvm.genx.lsc.load2d.stateless.v128i32.i1.i64(i1 true, i8 2, i8 2, i8 2, i8 1, i8 1, i16 16, i16 16, i8 1, i64 %weights, i32 2047, i32 1023, i32 2047, i32 %column, i32 %k)
  %row = shl i32 %k, 3
  %a = call <32 x i32> @llvm.genx.lsc.load.bti.v32i32.i1.i32(i1 true, i8 0, i8 0, i8 0, i16 1, i32 0, i8 3, i8 7, i8 2, i8 0, i32 %row, i32 %in)

  ; The execution size comes from the platform, not from the 64 lanes of the result.
  %more = call <64 x float> @llvm.genx.dpas2.v64f32.v64f32.v128i32.v32i32(<64 x float> %sum, <128 x i32> %b, <32 x i32> %a, i32 10, i32 10, i32 8, i32 4, i32 1, i32 1)
  %next = add i32 %k, 16
  %again = icmp ult i32 %next, %depth
  br i1 %again, label %step, label %done
done:
  %positive = fcmp ogt <64 x float> %more, zeroinitializer
  %relu = select <64 x i1> %positive, <64 x float> %more, <64 x float> zeroinitializer
  %place = shl i32 %tile, 8
  call void @llvm.genx.lsc.store.bti.i1.i32.v64f32(i1 true, i8 4, i8 0, i8 0, i16 1, i32 0, i8 3, i8 8, i8 2, i8 0, i32 %place, <64 x float> %relu, i32 %out)
  ret void
}

declare i32 @llvm.genx.group.id.x()
declare <128 x i32> @llvm.genx.lsc.load2d.stateless.v128i32.i1.i64(i1, i8, i8, i8, i8, i8, i16, i16, i8, i64, i32, i32, i32, i32, i32)
declare <32 x i32> @llvm.genx.lsc.load.bti.v32i32.i1.i32(i1, i8, i8, i8, i16, i32, i8, i8, i8, i8, i32, i32)
declare <64 x float> @llvm.genx.dpas2.v64f32.v64f32.v128i32.v32i32(<64 x float>, <128 x i32>, <32 x i32>, i32, i32, i32, i32, i32, i32)
declare void @llvm.genx.lsc.store.bti.i1.i32.v64f32(i1, i8, i8, i8, i16, i32, i8, i8, i8, i8, i32, <64 x float>, i32)

attributes #0 = { "CMGenxMain" "target-cpu"="PVC" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i64, i32)* @multiply, !"multiply", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"svmptr_t", !""}
