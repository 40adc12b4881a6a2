; run: lower
target triple = "spirv64"

%node = type { ptr addrspace(1), float }

@weights = addrspace(2) constant [2 x float] [float 0.25, float 1.0e10]
@second = addrspace(1) global ptr addrspace(2) getelementptr (float, ptr addrspace(2) @weights, i64 1)
@tile = internal addrspace(3) global [16 x <4 x float>] undef, align 16
@text = private addrspace(2) constant [3 x i8] c"%f\00"

define spir_kernel void @walk(ptr addrspace(1) %list, ptr byval(%node) %start, ptr addrspace(1) %count) {
entry:
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %list, ptr %slot
  %id = call i64 @_Z12get_local_idj(i32 0)
  br label %loop
loop:
  %at = load ptr addrspace(1), ptr %slot
  %field = getelementptr inbounds %node, ptr addrspace(1) %at, i64 0, i32 1
  %value = load volatile float, ptr addrspace(1) %field
  %cell = getelementptr [16 x <4 x float>], ptr addrspace(3) @tile, i64 0, i64 %id
  store float %value, ptr addrspace(3) %cell
  %next = load ptr addrspace(1), ptr addrspace(1) %at
  store ptr addrspace(1) %next, ptr %slot
  %more = icmp ne ptr addrspace(1) %next, null
  br i1 %more, label %loop, label %done
done:
  call void @_Z7barrierj(i32 1)
  %generic = addrspacecast ptr addrspace(1) %count to ptr addrspace(4)
  %most = call i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) %generic, i32 3, i32 3, i32 1)
  %swap = cmpxchg ptr addrspace(1) %count, i32 0, i32 %most seq_cst acquire
  %printed = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @text, float %value)
  call spir_kernel void @called(ptr addrspace(1) %count)
  ret void
}

define spir_kernel void @called(ptr addrspace(1) %p) {
  call void @elsewhere(ptr addrspace(1) %p)
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32)
declare i32 @printf(ptr addrspace(2), ...)
declare void @elsewhere(ptr addrspace(1))
