// Multiplies a row-major matrix by a vector, one thread per row.
#include <stdio.h>
#include <stdlib.h>

__global__ void matVec(const float* A, const float* x, float* y, size_t rows, size_t cols) {
  size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0.0f;
  for (size_t k = 0; k < cols; k++) sum += A[row * cols + k] * x[k];
  y[row] = sum;
}

int main() {
  const size_t rows = 270000, cols = 192;
  float* A = (float*)malloc(rows * cols * sizeof(float));
  float x[cols];
  for (size_t i = 0; i < rows * cols; i++) A[i] = (float)(i % 13) * 0.25f;
  for (size_t k = 0; k < cols; k++) x[k] = 1.0f / (float)(k + 1);
  float *dA, *dx, *dy;
  cudaMalloc(&dA, rows * cols * sizeof(float));
  cudaMalloc(&dx, sizeof(x));
  cudaMalloc(&dy, rows * sizeof(float));
  cudaMemcpy(dA, A, rows * cols * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(dx, x, sizeof(x), cudaMemcpyHostToDevice);
  for (int rep = 0; rep < 20; rep++)
    matVec<<<(unsigned)((rows + 255) / 256), 256>>>(dA, dx, dy, rows, cols);
  float* y = (float*)malloc(rows * sizeof(float));
  cudaMemcpy(y, dy, rows * sizeof(float), cudaMemcpyDeviceToHost);
  printf("y[1000] = %f\n", y[1000]);
  cudaFree(dA);
  cudaFree(dx);
  cudaFree(dy);
  free(A);
  free(y);
  return 0;
}
