// Four programs that split their copies and launches in different ways.

#include <algorithm>
#include <cuwhy/lab.hpp>

// [shared]
__global__ void lower(float* value, float amount) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *value -= amount;
}
// [/shared]

namespace split_copies {
// [split_copies]
void second(float* host, float* gpu, int images, int size, int piece) {
  for (int image = 0; image < images; ++image) {
    cudaMemset(gpu, 0, size * sizeof(float));
    for (int at = 0; at < size; at += piece) {
      const int count = std::min(piece, size - at);
      cudaMemcpy(gpu + at, host + at, count * sizeof(float), cudaMemcpyHostToDevice);
    }
    lower<<<size / 100, 100>>>(gpu, 1);
  }
  cudaMemcpy(host, gpu, piece * sizeof(float), cudaMemcpyDeviceToHost);
}
// [/split_copies]
}  // namespace split_copies

namespace split_launches {
// [split_launches]
void second(float* host, float* gpu, int images, int size, int piece) {
  cudaMemcpy(gpu, host, size * sizeof(float), cudaMemcpyHostToDevice);
  for (int image = 0; image < images; ++image) {
    for (int at = 0; at < size; at += piece) lower<<<piece / 50, 80>>>(gpu + at, 1);
    if (image % 4 == 0) cudaMemcpy(host, gpu, size * sizeof(float), cudaMemcpyDeviceToHost);
  }
}
// [/split_launches]
}  // namespace split_launches

namespace until_done {
// [until_done]
void second(float* host, float* gpu, int images, int size, int piece) {
  float left = images * size;
  cudaMemcpy(gpu, &left, sizeof(float), cudaMemcpyHostToDevice);
  while (left > 0) {
    cudaMemcpy(gpu + 1, host, piece * sizeof(float), cudaMemcpyHostToDevice);
    lower<<<7, 48>>>(gpu, 2 * piece);
    cudaMemcpy(&left, gpu, sizeof(float), cudaMemcpyDeviceToHost);
  }
}
// [/until_done]
}  // namespace until_done

namespace batches {
// [batches]
void second(float* host, float* gpu, int images, int size, int piece) {
  for (int image = 0; image < images; image += 3) {
    cudaMemcpy(gpu, host, size * sizeof(float), cudaMemcpyHostToDevice);
    for (int at = 0; at < size; at += piece) {
      cudaMemset(gpu + at, 0, piece * sizeof(float));
      lower<<<piece, 1>>>(gpu + at, 1);
    }
    cudaMemcpy(host, gpu, piece * sizeof(float), cudaMemcpyDeviceToHost);
  }
}
// [/batches]
}  // namespace batches

static void set_up(cuwhy::Bench& bench) {
  const int images = bench["images"];
  const int size = bench["size"];
  const int piece = bench["piece"];
  const auto host = bench.host(std::vector<float>(size + piece), cuwhy::HostMemory::pinned);
  const auto gpu = bench.output<float>(size + piece);
  const auto add = [&](const char* name, auto second) {
    bench.variant(name, [=] { second(host, gpu, images, size, piece); });
  };
  add("split_copies", split_copies::second);
  add("split_launches", split_launches::second);
  add("until_done", until_done::second);
  add("batches", batches::second);
}

int main(int argc, char** argv) { return cuwhy::run_lab(argc, argv, set_up); }
