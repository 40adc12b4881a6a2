; run: lower
; Constructors run by rising priority, and destructors by falling.
target triple = "spirv64v1.2"

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @late, ptr null }, { i32, ptr, ptr } { i32 101, ptr @early, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @early, ptr null }, { i32, ptr, ptr } { i32 200, ptr @late, ptr null }]

declare spir_func void @early()
declare spir_func void @late()
