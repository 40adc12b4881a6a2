; Each wave adds up its samples. The first lane parks the sum in groupshared
; memory, and after a barrier appends it to a buffer.

target triple = "dxil-pc-shadermodel6.6-compute"

@partial = internal addrspace(3) global [2 x [8 x i32]] undef, align 4
@Samples.name = private constant [8 x i8] c"Samples\00"
@Sums.name = private constant [5 x i8] c"Sums\00"

define void @main() #0 {
entry:
  %samples = call target("dx.RawBuffer", i32, 0, 0)
      @llvm.dx.resource.handlefrombinding(i32 1, i32 3, i32 1, i32 0, ptr @Samples.name)
  %sums = call target("dx.RawBuffer", i32, 1, 0)
      @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @Sums.name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %local = call i32 @llvm.dx.flattened.thread.id.in.group()
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %samples, i32 %id)
  %sample = load i32, ptr %at
  %sum = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %sample)
  %lanes = call i32 @llvm.dx.wave.get.lane.count()
  %wave = udiv i32 %local, %lanes
  %slot = getelementptr inbounds [2 x [8 x i32]], ptr addrspace(3) @partial, i32 0, i32 1, i32 %wave
  %first = call i1 @llvm.dx.wave.is.first.lane()
  br i1 %first, label %park, label %wait

park:
  store i32 %sum, ptr addrspace(3) %slot
  br label %wait

wait:
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  br i1 %first, label %append, label %done

append:
  %parked = load i32, ptr addrspace(3) %slot
  %next = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %sums, i8 1)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %sums, i32 %next)
  store i32 %parked, ptr %to
  br label %done

done:
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" }
