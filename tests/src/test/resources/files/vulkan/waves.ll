; run: lower
; The sum in %mine is over the lanes that leave in this round, so its block must stay inside the loop.
target triple = "spirv-unknown-vulkan1.3-compute"

@total = addrspace(3) global i32 zeroinitializer

define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  %id = call i32 @llvm.spv.flattened.thread.id.in.group()
  br label %loop
loop:
  %round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  %first = call i1 @llvm.spv.wave.is.first.lane() [ "convergencectrl"(token %round) ]
  br i1 %first, label %mine, label %loop
mine:
  %sum = call i32 @llvm.spv.wave.reduce.sum(i32 %id) [ "convergencectrl"(token %round) ]
  br label %after
after:
  call void @llvm.spv.group.memory.barrier.with.group.sync() [ "convergencectrl"(token %outer) ]
  %old = atomicrmw add ptr addrspace(3) @total, i32 %sum syncscope("workgroup") seq_cst
  ret void
}
