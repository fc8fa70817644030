extern "C" __global__ void add(const float* a, const float* b, float* sum, int n) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned column = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned i = row * n + column;
  if (row < n && column < n) sum[i] = a[i] + b[i];
}
