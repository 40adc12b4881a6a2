; run: lower
target triple = "dxil-pc-shadermodel6.5-library"

define void @helper() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  call void @llvm.dx.discard(i1 true) ; error: Cannot create Discard operation: Invalid stage
  ret void
}

define void @fine() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @helper()
  ret void
}

define void @no_size() "hlsl.shader"="compute" { ; error: needs a thread-group size
  ret void
}

define void @huge() "hlsl.shader"="compute" "hlsl.numthreads"="64,64,1" { ; error: the thread group is too large
  ret void
}

define void @wave() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="32,0,0" { ; error: a wave size needs shader model 6.6
  ret void
}

define void @odd() "hlsl.shader"="fragment" { ; error: names a stage that does not exist
  ret void
}
