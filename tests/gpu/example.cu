#include <cstdio>
#include <cuwhy/measure.hpp>

__global__ void twice(float* a) { a[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

int main() try {
  cuwhy::Bench bench;
  float* a = bench.in_place(cuwhy::random_floats(4096));
  const auto run = cuwhy::measure({"global_loads", "time"}, [=] { twice<<<16, 256>>>(a); });
  std::printf("%g loads in %g s\n", run["global_loads"], run["time"]);
} catch (const cuwhy::Unavailable& obstacle) {
  std::fprintf(stderr, "Cannot measure: %s. %s\n", obstacle.what(), obstacle.fix());
  return 1;
}
