"""RMS normalisation written as separate tensor operations. Fixed: the fused operator."""

import sys
import time

import torch

fixed = sys.argv[1:] == ["fixed"]

WIDTH = 4096
x = torch.randn(16384, WIDTH, device="cuda", dtype=torch.bfloat16)
weight = torch.rand(WIDTH, device="cuda", dtype=torch.bfloat16)


def norm() -> torch.Tensor:
    if fixed:
        return torch.nn.functional.rms_norm(x, (WIDTH,), weight, 1e-6)
    wide = x.float()
    power = (wide * wide).mean(dim=1, keepdim=True)
    return (wide * torch.rsqrt(power + 1e-6)).bfloat16() * weight


norm()
torch.cuda.synchronize()
start = time.perf_counter()
for _ in range(500):
    norm()
torch.cuda.synchronize()
print(f"ms={(time.perf_counter() - start) * 1000:.3f}")
