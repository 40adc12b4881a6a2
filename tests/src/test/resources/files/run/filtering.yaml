# The columns average 1 and 9, and their centres lie at 0.25 and 0.75. At 0 the texture wraps around.
Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: In, Format: Float32, Data: [0, 8, 2, 10], OutputProps: { Width: 2, Height: 2 } }
  - { Name: Out, Format: Float32, FillSize: 16, OutputProps: { Width: 4 } }
  - { Name: Blends, Format: Float32, Data: [5, 1, 5, 9] }
Samplers:
  - { Name: Linear, MinFilter: Linear, MagFilter: Linear, Address: Repeat }
Results:
  - { Result: Blends, Rule: BufferExact, Actual: Out, Expected: Blends }
DescriptorSets:
  - Resources:
      - { Name: In, Kind: Texture2D, DirectXBinding: { Register: 0 } }
      - { Name: Out, Kind: RWTexture2D, DirectXBinding: { Register: 0 } }
      - { Name: Linear, Kind: Sampler, DirectXBinding: { Register: 0 } }
