; run: lower
; DXIL has no i8, also where it changes no value: in an undefined operand, an address that does not move, or a variable that nothing reads.
target triple = "dxil-pc-shadermodel6.6-compute"

@scalar = internal global i32 5
@pattern = private constant { i8, i32 } { i8 1, i32 2 }

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  %unread = alloca { i8, i32 }
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %unread, ptr align 4 @pattern, i32 8, i1 false)
  %slot = alloca i32
  %same = getelementptr i8, ptr %slot, i32 0
  %x = load i32, ptr getelementptr (i8, ptr @scalar, i32 0)
  %any = zext i8 undef to i32
  %high = shl i32 %x, 8
  %both = or i32 %high, %any
  store i32 %high, ptr %same
  %y = load i32, ptr %same
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %y, ptr %at
  %next = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %both, ptr %next
  ret void
}
