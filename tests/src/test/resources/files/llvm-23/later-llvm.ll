; run: lower
; Each thing that we don't know is one message, and the passes go on to find what else is wrong.
target datalayout = "e-q7" ; error: no data layout entry 'q7'
target triple = "spirv64"

define float @f(float tidy(3) %x) #0 { ; error: no attribute named tidy
  %a = call float @llvm.novel.f32(float tidy(3) %x) ; error: llvm.novel has no lowering
  %b = call float @llvm.novel.f32(float %a)
  %c = call float @llvm.sqrt.f32(float %b, i1 true) ; error: llvm.sqrt cannot have type
  %d = call float @llvm.sqrt.f32(float %c, i1 true)
  ret float %d
}

define float @g(float %x) #0 {
  %a = call float @llvm.novel.f32(float %x)
  %b = call float @llvm.fabs.f32(float %a)
  ret float %b
}

declare float @llvm.fabs.f32(float) #1

attributes #0 = { nounwind brisk memory(read, elsewhere: none) } ; error: no attribute named brisk
attributes #1 = { pure }
