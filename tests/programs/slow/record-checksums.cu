// Table-driven CRC-32 of many 32-byte records, stored word by word across records.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

__constant__ uint32_t crcTable[256];

__global__ void crc32(const uint32_t* words, uint32_t* sums, unsigned records, unsigned length) {
  unsigned r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r >= records) return;
  uint32_t crc = 0xffffffffu;
  for (unsigned w = 0; w < length; w++) {
    crc ^= words[w * records + r];
    for (int b = 0; b < 4; b++) crc = crcTable[crc & 0xff] ^ (crc >> 8);
  }
  sums[r] = ~crc;
}

int main() {
  uint32_t table[256];
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t c = i;
    for (int b = 0; b < 8; b++) c = (c & 1) ? 0xedb88320u ^ (c >> 1) : c >> 1;
    table[i] = c;
  }
  cudaMemcpyToSymbol(crcTable, table, sizeof(table));
  const unsigned records = 1500000, length = 8, n = records * length;
  uint32_t* words = (uint32_t*)malloc(n * sizeof(uint32_t));
  for (unsigned i = 0; i < n; i++) words[i] = i * 2654435761u;
  uint32_t *dWords, *dSums, first = 0;
  cudaMalloc(&dWords, n * sizeof(uint32_t));
  cudaMalloc(&dSums, records * sizeof(uint32_t));
  cudaMemcpy(dWords, words, n * sizeof(uint32_t), cudaMemcpyHostToDevice);
  crc32<<<(records + 255) / 256, 256>>>(dWords, dSums, records, length);
  cudaMemcpy(&first, dSums, sizeof(first), cudaMemcpyDeviceToHost);
  printf("crc of record 0: %08x\n", first);
  cudaFree(dWords);
  cudaFree(dSums);
  free(words);
  return 0;
}
