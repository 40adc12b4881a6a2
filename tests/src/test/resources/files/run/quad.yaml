Shaders:
  - { Stage: Pixel, Entry: main }
Buffers:
  - { Name: Input0, Format: Float32, ArraySize: 4, Data: [[1], [3], [101], [108]] }
  - { Name: Output0, Format: Float32, ArraySize: 4, FillSize: 4 }
  - { Name: Slopes, Format: Float32, ArraySize: 4, Data: [[102], [102], [107], [107]] }
Results:
  - { Result: Slopes, Rule: BufferExact, Actual: Output0, Expected: Slopes }
