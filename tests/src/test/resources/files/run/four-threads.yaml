Kernel:
  Entry: main
  GlobalSize: [4]
  Arguments: [Out]
Buffers:
  - { Name: Out, Format: Int32, Data: [10, 20, 30, 40] }
