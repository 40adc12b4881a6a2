; run: run --print --inputs src/test/resources/files/run/four-threads.yaml
; The sum is the same in any order. What each thread gets back from the atomic is not.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) %out, i32 5 monotonic
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %last = icmp eq i64 %id, 3
  br i1 %last, label %tell, label %done
tell:
  %at = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %old, ptr addrspace(1) %at
  br label %done
done:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
