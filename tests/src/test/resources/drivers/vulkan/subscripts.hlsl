// The optimizer folds the constant of a subscript into the address, which then starts in another member or element.
// storage 0: 1 7 -2
// storage 1: 10 11 12 13 14 20 21 22 23 24 -> 10 11 12 13 14 20 21 22 99 24
// storage 2: 0 0 0 0 -> 77 2 24 9
struct Row { int head[2]; int tail[3]; };
struct Mixed { float3 colour; int counts[3]; uint16_t flags; };
StructuredBuffer<int> Indices : register(t0);
RWStructuredBuffer<Row> Rows : register(u1);
RWStructuredBuffer<int> Out : register(u2);
static Mixed mixed[2] = {0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 5, 6, 7, 9};

[numthreads(1, 1, 1)]
void main() {
  mixed[1].counts[Indices[1] - 7] = 77;
  Out[0] = mixed[Indices[0]].counts[Indices[2] + 2];
  Out[1] = mixed[0].counts[Indices[0]];
  Rows[1].tail[Indices[1] - 6] = 99;
  Out[2] = Rows[Indices[0]].tail[Indices[2] + 4];
  Out[3] = mixed[Indices[0]].flags;
}
