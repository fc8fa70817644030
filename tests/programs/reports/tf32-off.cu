// Two float layers of a network through cuBLAS. Fixed: allow TF32.
#if __has_include(<cublas_v2.h>)  // Not every toolkit has cuBLAS.
#include <cublas_v2.h>
// NOLINTBEGIN(bugprone-narrowing-conversions,bugprone-implicit-widening-of-multiplication-result)
#include "report.cuh"

int main(int argc, char** argv) {
  const bool fixed = is_fixed(argc, argv);
  const int tokens = 8192, width = 1024, hidden = 4096;
  float *x = filled<float>(tokens * width), *h = filled<float>(tokens * hidden),
        *y = filled<float>(tokens * width);
  float *up = filled<float>(hidden * width), *down = filled<float>(width * hidden);
  cublasHandle_t blas;
  CHECK(cublasCreate(&blas));
  if (fixed) CHECK(cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH));
  const float one = 1, zero = 0;
  timed(150, [&] {
    CHECK(cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, hidden, tokens, width, &one, up, width, x,
                      width, &zero, h, hidden));
    CHECK(cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, width, tokens, hidden, &one, down, hidden, h,
                      hidden, &zero, y, width));
  });
}
// NOLINTEND(bugprone-narrowing-conversions,bugprone-implicit-widening-of-multiplication-result)
#endif
