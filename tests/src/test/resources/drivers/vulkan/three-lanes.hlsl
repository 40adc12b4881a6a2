// A vector of three lanes takes 12 bytes, in a cbuffer and in a structured buffer.
// uniform 0: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 0.0 8.0 9.0 10.0 11.0 12.0 0.0 0.0 0.0
// storage 1: 1.0 2.0 3.0 4.0 5.0 6.0
// storage 2: 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -> 6.0 8.0 10.0 15.0 12.0 14.0 16.0 16.0
cbuffer Constants : register(b0) { float3 unused; float a; float3 rows[2]; float b; float c[1]; };
struct Vertex { float3 position; float weight; };
StructuredBuffer<float3> Moves : register(t1);
RWStructuredBuffer<Vertex> Vertices : register(u2);

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) {
  Vertices[t].position = rows[t] + Moves[t];
  Vertices[t].weight = a + (t == 0 ? b : c[0]);
}
