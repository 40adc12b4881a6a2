; run: lower
target triple = "dxil-pc-shadermodel6.6-library"

@A = private constant [2 x i8] c"A\00"
@B = private constant [2 x i8] c"B\00"
@C = private constant [2 x i8] c"C\00"

define void @overlap() {
  %a = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 -1, i32 0, ptr @A)
  %b = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr @B) ; error: resource B at register 7 overlaps with resource A at register 2 in space 0
  %c = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 3, i32 0, ptr @C) ; error: resource C cannot be allocated
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %a, i32 0)
  store i32 1, ptr %p ; error: cannot write to a read-only ByteAddressBuffer
  ret void
}

define void @counter(i32 %register, ptr %held) {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %up = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %h, i8 1)
  %down = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %h, i8 -1) ; error: but not both
  %moving = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 1, i32 0, ptr null) ; error: must be constants
  %passed = load target("dx.RawBuffer", i32, 1, 0), ptr %held ; error: cannot tell which resource
  %size = call i32 @llvm.dx.resource.getdimensions.x(target("dx.RawBuffer", i32, 1, 0) %passed)
  ret void
}
