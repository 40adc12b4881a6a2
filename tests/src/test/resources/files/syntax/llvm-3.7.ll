; run: print
target datalayout = "e-m:e-p:32:32-i1:32-f:64:64-n8:16:32:64"
%node = type { %node*, float addrspace(3)* }

@"\01?shared@@3PAMA" = external addrspace(3) global [4 x float]
@same = alias void (%node*)* @walk

define void @walk(%node* nocapture readonly %n) {
  %slot = alloca i8*
  %field = getelementptr inbounds %node, %node* %n, i32 0, i32 1
  %p = load float addrspace(3)*, float addrspace(3)** %field
  store float select (i1 icmp eq (i32 1, i32 2), float 1.0, float 2.0), float addrspace(3)* getelementptr ([4 x float], [4 x float] addrspace(3)* @"\01?shared@@3PAMA", i32 0, i32 1)
  %bytes = bitcast i8** %slot to i8*
  call void @llvm.lifetime.start(i64 4, i8* %bytes)
  fence singlethread seq_cst
  ret void
}

declare void @llvm.lifetime.start(i64, i8* nocapture) nounwind argmemonly

!entries = !{!0}
!0 = !{void (%node*)* @walk, !"walk"}
