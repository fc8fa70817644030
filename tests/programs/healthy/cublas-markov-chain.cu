// Raises a Markov transition matrix to a high power by repeated squaring with cuBLAS.
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  const int n = 4096;
  const size_t count = (size_t)n * n, bytes = count * sizeof(float);
  float* p = (float*)malloc(bytes);
  for (size_t i = 0; i < count; i++) p[i] = ((i / n + i) % 2 ? 1.5f : 0.5f) / (float)n;
  float *dP, *dSquare;
  cudaMalloc(&dP, bytes);
  cudaMalloc(&dSquare, bytes);
  cudaMemcpy(dP, p, bytes, cudaMemcpyHostToDevice);
  cublasHandle_t handle;
  cublasCreate(&handle);
  const float one = 1.0f, zero = 0.0f;
  for (int s = 0; s < 12; s++) {
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, dP, n, dP, n, &zero, dSquare, n);
    float* old = dP;
    dP = dSquare;
    dSquare = old;
  }
  cudaMemcpy(p, dP, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("long-run probability of state 0: %g\n", p[0]);
  cublasDestroy(handle);
  cudaFree(dP);
  cudaFree(dSquare);
  free(p);
  return 0;
}
#endif
