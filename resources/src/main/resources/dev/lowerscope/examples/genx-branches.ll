; Eight lanes count the steps that take their number to 1. A branch on simdcf.any sends each lane its own way.
; Press F9 to see the execution mask beside each label, and F6 on a line of the loop to go round by round.

target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @collatz(ptr addrspace(1) %out) {
entry:
  br label %loop

loop:
  %x = phi <8 x i32> [ <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>, %entry ], [ %next, %count ]
  %steps = phi <8 x i32> [ zeroinitializer, %entry ], [ %more, %count ]
  %large = icmp ugt <8 x i32> %x, splat (i32 1)
  %goes = call i1 @llvm.genx.simdcf.any.v8i1(<8 x i1> %large)
  br i1 %goes, label %step, label %done

step:
  %odd = trunc <8 x i32> %x to <8 x i1>
  %rises = call i1 @llvm.genx.simdcf.any.v8i1(<8 x i1> %odd)
  br i1 %rises, label %up, label %down

up:
  %thrice = mul <8 x i32> %x, splat (i32 3)
  %risen = add <8 x i32> %thrice, splat (i32 1)
  br label %count

down:
  %half = lshr <8 x i32> %x, splat (i32 1)
  br label %count

count:
  %next = phi <8 x i32> [ %risen, %up ], [ %half, %down ]
  %more = add <8 x i32> %steps, splat (i32 1)
  br label %loop

done:
  store <8 x i32> %steps, ptr addrspace(1) %out, align 32
  ret void
}

declare i1 @llvm.genx.simdcf.any.v8i1(<8 x i1>)
