// A textbook shared-memory matrix product. Fixed: cuBLAS, still in plain FP32.
#if __has_include(<cublas_v2.h>)  // Not every toolkit has cuBLAS.
#include <cublas_v2.h>
// NOLINTBEGIN(bugprone-narrowing-conversions,bugprone-implicit-widening-of-multiplication-result)
#include "report.cuh"

constexpr int TILE = 32;

__global__ void product(const float* a, const float* b, float* c, int n) {
  __shared__ float left[TILE][TILE], right[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float total = 0;
  for (int base = 0; base < n; base += TILE) {
    left[y][x] = a[row * n + base + x];
    right[y][x] = b[(base + y) * n + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++) total += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = total;
}

int main(int argc, char** argv) {
  const bool fixed = is_fixed(argc, argv);
  const int n = 4096;
  float *a = filled<float>(n * n), *b = filled<float>(n * n), *c = filled<float>(n * n);
  cublasHandle_t blas = nullptr;
  if (fixed) CHECK(cublasCreate(&blas));
  const float one = 1, zero = 0;
  timed(30, [&] {
    if (fixed)
      CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n));
    else
      product<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
  });
}
// NOLINTEND(bugprone-narrowing-conversions,bugprone-implicit-widening-of-multiplication-result)
#endif
