Kernel:
  Entry: square
  GlobalSize: [2]
  Arguments: [Bases, { Format: Float32, Value: 2 }]
Buffers:
  - { Name: Bases, Format: Float32, Data: [4, -4] }
