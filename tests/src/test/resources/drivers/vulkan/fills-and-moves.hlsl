// The optimizer makes a memset and a memmove of these loops, each with a variable length.
// storage 0: 3 1 2 3 4 5 6 -> 3 0 0 2 3 5 6
RWStructuredBuffer<uint> Data : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int n = Data[0];
  uint a[6];
  for (int i = 0; i < 6; i++) a[i] = Data[i + 1];
  for (int j = n; j > 0; j--) a[j] = a[j - 1];
  for (int k = 0; k < n - 1; k++) a[k] = 0;
  for (int m = 0; m < 6; m++) Data[m + 1] = a[m];
}
