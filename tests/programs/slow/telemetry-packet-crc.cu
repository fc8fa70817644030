// CRC-32 of every telemetry packet in a capture stored word by word across packets.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr size_t PACKETS = 400000, WORDS = 32;
__constant__ uint32_t crcTable[256];

__global__ void checksum(const uint32_t* words, uint32_t* sums) {
  size_t p = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (p >= PACKETS) return;
  uint32_t crc = 0xffffffffu;
  for (size_t w = 0; w < WORDS; w++) {
    crc ^= words[w * PACKETS + p];
    for (int b = 0; b < 4; b++) crc = crcTable[crc & 255] ^ (crc >> 8);
  }
  sums[p] = ~crc;
}

int main() {
  uint32_t table[256];
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t c = i;
    for (int b = 0; b < 8; b++) c = (c & 1) ? 0xedb88320u ^ (c >> 1) : c >> 1;
    table[i] = c;
  }
  const size_t n = PACKETS * WORDS;
  uint32_t* host = (uint32_t*)malloc(n * sizeof(uint32_t));
  if (!host) return 1;
  for (size_t i = 0; i < n; i++) host[i] = (uint32_t)(i * 2654435761u >> 7);
  uint32_t *words, *sums;
  cudaMalloc(&words, n * sizeof(uint32_t));
  cudaMalloc(&sums, PACKETS * sizeof(uint32_t));
  cudaMemcpyToSymbol(crcTable, table, sizeof table);
  cudaMemcpy(words, host, n * sizeof(uint32_t), cudaMemcpyHostToDevice);
  checksum<<<(PACKETS + 255) / 256, 256>>>(words, sums);
  cudaError_t err = cudaMemcpy(host, sums, PACKETS * sizeof(uint32_t), cudaMemcpyDeviceToHost);
  printf("first packet crc %08x\n", host[0]);
  cudaFree(words);
  cudaFree(sums);
  free(host);
  return err != cudaSuccess;
}
