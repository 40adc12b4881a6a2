RWStructuredBuffer<float> Values : register(u0);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Values[id.x] = sqrt(Values[id.x]);
}
