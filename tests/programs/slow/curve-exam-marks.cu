// Uploads a table of exam marks, kept as an array of rows, and curves every mark.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void curve(float* marks, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) marks[i] = 10.0f * sqrtf(marks[i]);
}

int main() {
  const size_t students = 8000, questions = 160, n = students * questions;
  float** table = (float**)malloc(students * sizeof(float*));
  for (size_t s = 0; s < students; s++) {
    table[s] = (float*)malloc(questions * sizeof(float));
    for (size_t q = 0; q < questions; q++) table[s][q] = (float)((s * 31 + q * 17) % 101);
  }
  float* dMarks;
  cudaMalloc(&dMarks, n * sizeof(float));
  for (size_t s = 0; s < students; s++)
    cudaMemcpy(dMarks + s * questions, table[s], questions * sizeof(float), cudaMemcpyHostToDevice);
  curve<<<(unsigned)((n + 255) / 256), 256>>>(dMarks, n);
  float* curved = (float*)malloc(n * sizeof(float));
  cudaMemcpy(curved, dMarks, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("curved mark %.2f\n", curved[3]);
  cudaFree(dMarks);
  for (size_t s = 0; s < students; s++) free(table[s]);
  free((void*)table);
  free(curved);
  return 0;
}
