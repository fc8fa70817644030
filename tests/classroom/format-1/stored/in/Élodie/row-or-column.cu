// cuwhy exercise 1, lab row-or-column
//
// Add two matrices in four sectors a load. The matrices are stored row after row, and each block
// is 32 by 32 threads. A warp needs 128 bytes from each load, which is 4 sectors, but here it
// touches 32.
//
// Keep the kernel's name, parameters and results, and meet these goals:
//   yours.load_sectors <= 2 * n^2 / 8
//   yours.store_sectors <= n^2 / 8

extern "C" __global__ void add(const float* a, const float* b, float* sum, int n) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned column = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned i = row * n + column;
  if (row < n && column < n) sum[i] = a[i] + b[i];
}
