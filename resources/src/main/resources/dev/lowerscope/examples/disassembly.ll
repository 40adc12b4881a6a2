; DXIL in LLVM 3.7's dialect, as a disassembler prints it. Nothing is lowered:
; each call is checked against the op table, and named beside its line.

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%RWBuffer = type { float }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
  %2 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %3 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %2, i32 undef)
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0
  %5 = call float @dx.op.unary.f32(i32 25, float %4)
  %6 = call float @dx.op.unary.f32(i32 22, float %5)
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 %2, i32 undef, float %6, float %6, float %6, float %6, i8 15)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) nounwind readonly
declare float @dx.op.unary.f32(i32, float) nounwind readnone
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) nounwind

!dx.version = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!6}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{null, !3, null, null}
!3 = !{!4}
!4 = !{i32 0, %RWBuffer* undef, !"Values", i32 0, i32 2, i32 1, i32 10, i1 false, i1 false, i1 false, !5}
!5 = !{i32 0, i32 9}
!6 = !{void ()* @main, !"main", null, !2, !7}
!7 = !{i32 4, !8}
!8 = !{i32 16, i32 1, i32 1}
