; platforms: SKL DG2 PVC
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <16 x i32> @llvm.genx.oword.ld.v16i32(i32, i32, i32)
declare void @llvm.genx.oword.st.v16i32(i32, i32, <16 x i32>)
declare { <32 x i1>, <16 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v16i1(<32 x i1>, <16 x i1>, <16 x i1>)
declare { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v16i1(<32 x i1>, <16 x i1>)

; if (x < y) x = x * y; else x = x ^ y;
; do y = y + x; while (y < limit);
define dllexport spir_kernel void @branches(i32 %in, i32 %out) #0 {
entry:
  %x = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 0)
  %y = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 4)
  %limit = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 8)
  %less = icmp slt <16 x i32> %x, %y
  %if = call { <32 x i1>, <16 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v16i1(<32 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>, <16 x i1> zeroinitializer, <16 x i1> %less)
  %em.then = extractvalue { <32 x i1>, <16 x i1>, i1 } %if, 0
  %rm.else = extractvalue { <32 x i1>, <16 x i1>, i1 } %if, 1
  %no.then = extractvalue { <32 x i1>, <16 x i1>, i1 } %if, 2
  br i1 %no.then, label %else.join, label %then
then:
  %mask.then = shufflevector <32 x i1> %em.then, <32 x i1> undef, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %product = mul <16 x i32> %x, %y
  %x.then = select <16 x i1> %mask.then, <16 x i32> %product, <16 x i32> %x
  %leave = call { <32 x i1>, <16 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v16i1(<32 x i1> %em.then, <16 x i1> zeroinitializer, <16 x i1> zeroinitializer)
  %em.left = extractvalue { <32 x i1>, <16 x i1>, i1 } %leave, 0
  %rm.left = extractvalue { <32 x i1>, <16 x i1>, i1 } %leave, 1
  br label %else.join
else.join:
  %x.1 = phi <16 x i32> [ %x, %entry ], [ %x.then, %then ]
  %em.1 = phi <32 x i1> [ %em.then, %entry ], [ %em.left, %then ]
  %rm.end = phi <16 x i1> [ zeroinitializer, %entry ], [ %rm.left, %then ]
  %others = call { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v16i1(<32 x i1> %em.1, <16 x i1> %rm.else)
  %em.else = extractvalue { <32 x i1>, i1 } %others, 0
  %no.else = extractvalue { <32 x i1>, i1 } %others, 1
  br i1 %no.else, label %end, label %else
else:
  %mask.else = shufflevector <32 x i1> %em.else, <32 x i1> undef, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %mixed = xor <16 x i32> %x.1, %y
  %x.else = select <16 x i1> %mask.else, <16 x i32> %mixed, <16 x i32> %x.1
  br label %end
end:
  %x.2 = phi <16 x i32> [ %x.1, %else.join ], [ %x.else, %else ]
  %both = call { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v16i1(<32 x i1> %em.else, <16 x i1> %rm.end)
  %em.end = extractvalue { <32 x i1>, i1 } %both, 0
  br label %loop
loop:
  %y.1 = phi <16 x i32> [ %y, %end ], [ %y.2, %loop ]
  %em.loop = phi <32 x i1> [ %em.end, %end ], [ %em.again, %loop ]
  %rm.loop = phi <16 x i1> [ zeroinitializer, %end ], [ %rm.done, %loop ]
  %mask.loop = shufflevector <32 x i1> %em.loop, <32 x i1> undef, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %sum = add <16 x i32> %y.1, %x.2
  %y.2 = select <16 x i1> %mask.loop, <16 x i32> %sum, <16 x i32> %y.1
  %small = icmp slt <16 x i32> %y.2, %limit
  %while = call { <32 x i1>, <16 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v16i1(<32 x i1> %em.loop, <16 x i1> %rm.loop, <16 x i1> %small)
  %em.again = extractvalue { <32 x i1>, <16 x i1>, i1 } %while, 0
  %rm.done = extractvalue { <32 x i1>, <16 x i1>, i1 } %while, 1
  %no.more = extractvalue { <32 x i1>, <16 x i1>, i1 } %while, 2
  br i1 %no.more, label %done, label %loop
done:
  %all = call { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v16i1(<32 x i1> %em.again, <16 x i1> %rm.done)
  call void @llvm.genx.oword.st.v16i32(i32 %out, i32 0, <16 x i32> %y.2)
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!genx.kernel.internal = !{!4}
!0 = !{void (i32, i32)* @branches, !"branches", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t", !"buffer_t"}
!4 = !{void (i32, i32)* @branches, null, null, null, null}
