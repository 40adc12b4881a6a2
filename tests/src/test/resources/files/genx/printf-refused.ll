; run: lower
target triple = "genx64-unknown-unknown"

@number = internal addrspace(2) constant [5 x i8] c"%v2d\00"
@string = internal addrspace(2) constant [5 x i8] c"%%%s\00"
@width = internal addrspace(2) constant [4 x i8] c"%*d\00"

define spir_kernel void @k(ptr addrspace(2) %unknown, <2 x i32> %v) {
  %own = alloca [4 x i8]
  %a = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %unknown) ; error: constant string
  %b = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @number, <2 x i32> %v) ; error: cannot print <2 x i32>
  %c = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @string) ; error: 1 conversion
  %d = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @string, ptr %own) ; error: only a string
  %e = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @width, i32 1, i32 2) ; error: width
  ret void
}

declare i32 @printf(ptr addrspace(2), ...)
