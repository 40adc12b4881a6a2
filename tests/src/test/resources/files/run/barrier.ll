; run: run --inputs src/test/resources/files/run/four-threads.yaml
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %some = icmp ult i64 %id, 3
  br i1 %some, label %wait, label %done
wait:
  call spir_func void @_Z7barrierj(i32 1) ; error: only 3 of the group's 4 threads reach this barrier
  br label %done
done:
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
