; run: print
target datalayout = "e-ve-p2(constant):32:32-pz3:32:32"

module asm(target_cpu: "a")
    "nop"
    "ret"

@rounded = global { half, bfloat, float, double } { half 0.1, bfloat 0.1, float 0.1, double 0.1 }
@bits = global { half, float, double } { half f0x3555, float f0x3EAAAAAB, double f0x3FD5555555555555 }
@special = global [6 x float] [float +inf, float -inf, float -qnan, float +nan(0x12), float +snan(0x1), float -0x1.8p+1]
@older = global { half, float } { half 0xH3C00, float 0x3FD5555560000000 }
@wide = global fp128 f0x3FFF0000000000000000000000000000
@bytes = addrspace("constant") constant { b32, [2 x b8], <2 x b16> } { b32 -1, [2 x b8] c"ab", <2 x b16> splat (b16 3) }
@nulls = global <2 x ptr> splat (ptr null)

define float @f(ptr dead_on_return(8) %p, i32 %i, b64 %b) #0 align 4 prefalign(16) {
  %signed = sitofp nnan nsz i32 %i to float
  %unsigned = uitofp fast nneg i32 %i to float
  %pointer = bitcast b64 %b to ptr
  %lanes = atomicrmw elementwise add ptr %pointer, <2 x i32> <i32 1, i32 2> monotonic, align 8
  %most = atomicrmw fmaximumnum ptr %p, float %signed monotonic, align 4
  ret float %most
}

attributes #0 = { flatten noipa nooutline denormal_fpenv(ieee|dynamic, float: preservesign) memory(readwrite, target_mem: none) }
