; run: lower --emit disassembly
; All of this lowers to text, but Microsoft's validator would refuse it.
target triple = "dxil-pc-shadermodel6.6-compute"

@elsewhere = external global i32 ; error: a variable that is defined elsewhere

declare i32 @helper(i32)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="3,1,1" {
entry:
  %out = call target("dx.TypedBuffer", float, 1, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; error: only a pixel shader
  %id = load i32, ptr @elsewhere
  %helped = call i32 @helper(i32 %id) ; error: a function that is defined elsewhere
  %ratio = udiv i32 %helped, 0 ; error: divides by zero
  %angle = call fast float @llvm.asin(float 2.0) ; error: not defined for 2.0
  %slope = call fast float @llvm.dx.ddx.fine(float %angle) ; error: does not fall into quads
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 1, 0) %out, i32 %ratio, float %slope)
  br label %loop

loop:
  br label %loop ; error: a way out
}
