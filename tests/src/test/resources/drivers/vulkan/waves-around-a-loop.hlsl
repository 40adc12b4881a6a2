// A sum on the way out of a loop sees the lanes that leave in that round, and one after the loop sees all.
// storage 0: 0 0 0 0 0 0 -> 26 26 37 37 37 18
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(6, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint together;
  for (uint round = 0;; round++) {
    Out[t] = round;
    if (WaveActiveMin(t) + 2 + round > t) {
      together = WaveActiveSum(10);
      break;
    }
  }
  Out[t] += together + WaveActiveSum(1);
}
