; run: lower --platform DG2
; Composed kernels hand values on in the registers of their arguments.
target triple = "genx64-unknown-unknown"

; The outputs change places, and the input is only handed to the callee.
define spir_kernel void @first(<8 x i32> "VCArgumentIOKind"="3" %a, <8 x i32> "VCArgumentIOKind"="3" %b, i32 "VCArgumentIOKind"="1" %mode, i32 %bias) "CMEntry" {
entry:
  %blend = icmp ne i32 %mode, 0
  br i1 %blend, label %call, label %done
call:
  %next = add i32 %mode, %bias
  call void @second(<8 x i32> %a, <8 x i32> zeroinitializer, i32 %next)
  br label %done
done:
  call void @llvm.genx.output.1.v8i32(<8 x i32> %b)
  call void @llvm.genx.output.1.v8i32(<8 x i32> %a)
  ret void
}

define void @second(<8 x i32> "VCArgumentIOKind"="3" %a, <8 x i32> "VCArgumentIOKind"="2" %b, i32 "VCArgumentIOKind"="1" %mode) "CMCallable" {
  %twice = add <8 x i32> %a, %a
  call void (...) @llvm.genx.output(<8 x i32> %a, <8 x i32> %twice)
  ret void
}

declare void @llvm.genx.output(...)
declare void @llvm.genx.output.1.v8i32(<8 x i32>)
