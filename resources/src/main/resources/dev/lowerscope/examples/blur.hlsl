// Blurs a row of values through a shared tile.
// Try RADIUS=2 under Defines, or -O0.

#ifndef RADIUS
#define RADIUS 1
#endif
#define WIDTH 64

StructuredBuffer<float> Input : register(t0);
RWStructuredBuffer<float> Output : register(u1);
groupshared float Tile[WIDTH];

[numthreads(WIDTH, 1, 1)]
void main(uint3 id : SV_DispatchThreadID,
          uint lane : SV_GroupIndex) {
  Tile[lane] = Input[id.x];
  GroupMemoryBarrierWithGroupSync();

  float sum = 0;
  for (int i = -RADIUS; i <= RADIUS; i++)
    sum += Tile[clamp((int)lane + i, 0, WIDTH - 1)];
  Output[id.x] = sum / (2 * RADIUS + 1);
}
