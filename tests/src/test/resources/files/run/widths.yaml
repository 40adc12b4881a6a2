Kernel:
  Entry: main
  GlobalSize: [1]
  Arguments: [Halves, Floats, Doubles]
Buffers:
  - { Name: Halves, Format: Float16, Data: [2048.0] }
  - { Name: Floats, Format: Float32, Data: [16777216] }
  - { Name: Doubles, Format: Float64, Data: [16777216] }
  - { Name: SameHalf, Format: Float16, Data: [0x6800] }
  - { Name: SameFloat, Format: Float32, Data: [16777216] }
  - { Name: NextDouble, Format: Float64, Data: [16777217] }
Results:
  - { Result: Half, Rule: BufferExact, Actual: Halves, Expected: SameHalf }
  - { Result: Float, Rule: BufferExact, Actual: Floats, Expected: SameFloat }
  - { Result: Double, Rule: BufferExact, Actual: Doubles, Expected: NextDouble }
