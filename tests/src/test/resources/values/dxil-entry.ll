; A thread runs the constructors by priority, the entry point and the destructors, unless it traps on the way.
target triple = "dxil-pc-shadermodel6.6-compute"

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 9, ptr @second, ptr null }, { i32, ptr, ptr } { i32 1, ptr @first, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @last, ptr null }]

declare void @print.i32(i32)

define internal void @first() {
  call void @print.i32(i32 1)
  ret void
}

define internal void @second() {
  call void @print.i32(i32 2)
  ret void
}

define internal void @last() {
  call void @print.i32(i32 4)
  ret void
}

define internal void @check(i32 %n) {
  %inside = icmp ult i32 %n, 1
  br i1 %inside, label %fine, label %fail
fail:
  call void @llvm.trap()
  unreachable
fine:
  ret void
}

define void @shader(i32 %n) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @check(i32 %n)
  call void @print.i32(i32 3)
  ret void
}
