; run: lower --spirv-ext all
target triple = "spirv32"

define linkonce_odr spir_func i32 @helped(ptr addrspace(1) %p, i32 %x, float %y) {
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  %next = add nsw i32 %reversed, 1
  %old = atomicrmw fsub ptr addrspace(1) %p, float %y syncscope("workgroup") acq_rel
  ret i32 %next
}
