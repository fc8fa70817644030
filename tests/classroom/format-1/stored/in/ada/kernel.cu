// cuwhy exercise 1, lab row-or-column

extern "C" __global__ void add(const float* a, const float* b, float* sum, int n) {
  // A warp's threads differ in x, so x should run along a row.
  const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned i = row * n + column;
  if (row < n && column < n) sum[i] = a[i] + b[i];
}
