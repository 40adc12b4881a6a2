; run: opt
; Passes get integers for byte types, and one atomic for each lane.
target triple = "spirv64"

define <2 x i32> @f(ptr addrspace(1) %p, <2 x i32> %v) {
  %raw = load <8 x b8>, ptr addrspace(1) %p, align 8
  %q = bitcast <8 x b8> %raw to ptr addrspace(1)
  %word = load b32, ptr addrspace(1) %q, align 4
  %number = bitcast b32 %word to i32
  store i32 %number, ptr addrspace(1) %p, align 4
  %old = atomicrmw volatile elementwise add ptr addrspace(1) %q, <2 x i32> %v monotonic, align 8
  ret <2 x i32> %old
}
