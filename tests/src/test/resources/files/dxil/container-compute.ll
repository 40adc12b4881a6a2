; run: lower --emit disassembly
; Groupshared memory, a loop and a switch in LLVM 3.7's spelling, with a root signature.
target triple = "dxil-pc-shadermodel6.6-compute"

@counts = external hidden addrspace(3) global [4 x i32], align 4

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %out = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.flattened.thread.id.in.group()
  %own = getelementptr [4 x i32], ptr addrspace(3) @counts, i32 0, i32 %id
  store i32 0, ptr addrspace(3) %own, align 4
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %i, label %latch [ i32 0, label %add
                                i32 2, label %swap ]

add:
  %old = atomicrmw add ptr addrspace(3) @counts, i32 -3 syncscope("workgroup") monotonic, align 4
  br label %latch

swap:
  %pair = cmpxchg ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @counts, i32 8), i32 0, i32 7 seq_cst seq_cst, align 4
  br label %latch

latch:
  %next = add nuw nsw i32 %i, 1
  %more = icmp samesign ult i32 %next, 3
  br i1 %more, label %loop, label %exit, !llvm.loop !5

exit:
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %count = load i32, ptr addrspace(3) %own, align 4
  %wide = sext i32 %count to i64
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i64, 1, 0) %out, i32 %id, i32 0, i64 %wide)
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !7}
!2 = !{!"RootConstants", i32 0, i32 3, i32 1, i32 4}
!3 = !{!"DescriptorTable", i32 0, !4}
!4 = !{!"UAV", i32 2, i32 0, i32 0, i32 -1, i32 2}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.unroll.disable"}
!7 = !{!"StaticSampler", i32 21, i32 1, i32 2, i32 3, float 0.5, i32 16, i32 4, i32 2, float 0.0, float 8.0, i32 5, i32 0, i32 0, i32 0}
