// Long-run state probabilities of a credit migration chain by repeated squaring of its matrix.
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  const int states = 3072;
  const size_t side = states, bytes = side * side * sizeof(double);
  double* host = (double*)malloc(bytes);
  if (!host) return 1;
  for (size_t r = 0; r < side; r++)
    for (size_t c = 0; c < side; c++) host[r * side + c] = 0.001 / states + (r == c ? 0.999 : 0.0);
  double *p, *squared;
  cudaMalloc(&p, bytes);
  cudaMalloc(&squared, bytes);
  cudaMemcpy(p, host, bytes, cudaMemcpyHostToDevice);
  cublasHandle_t blas;
  if (cublasCreate(&blas) != CUBLAS_STATUS_SUCCESS) exit(1);
  const double one = 1.0, zero = 0.0;
  for (int k = 0; k < 16; k++) {
    cublasDgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, states, states, states, &one, p, states, p, states,
                &zero, squared, states);
    double* swap = p;
    p = squared;
    squared = swap;
  }
  cudaError_t err = cudaMemcpy(host, p, sizeof(double), cudaMemcpyDeviceToHost);
  printf("long-run probability %.8f\n", host[0]);
  cublasDestroy(blas);
  cudaFree(p);
  cudaFree(squared);
  free(host);
  return err != cudaSuccess;
}
#endif
