"""A DataLoader serves rows of a table that is in memory. Fixed: index a whole batch at once."""

import sys
import time
from collections.abc import Iterator

import torch
from torch.utils.data import DataLoader, TensorDataset

fixed = sys.argv[1:] == ["fixed"]

ROWS, BATCH = 131072, 4096
torch.set_num_threads(1)
torch.set_grad_enabled(False)
table = torch.randn(ROWS, 96)
model = torch.nn.Sequential(torch.nn.Linear(96, 1024), torch.nn.ReLU(), torch.nn.Linear(1024, 16))
model = model.to("cuda", torch.bfloat16)


def batches() -> Iterator[torch.Tensor]:
    if fixed:
        for chosen in torch.randperm(ROWS).split(BATCH):
            yield table.index_select(0, chosen)
    else:
        for (rows,) in DataLoader(TensorDataset(table), batch_size=BATCH, shuffle=True):
            yield rows


def infer(rows: torch.Tensor) -> None:
    with torch.cuda.nvtx.range("infer"):
        model(rows.cuda().bfloat16())


infer(table[:BATCH])
torch.cuda.synchronize()
start = time.perf_counter()
for _ in range(2):
    for batch in batches():
        infer(batch)
torch.cuda.synchronize()
print(f"ms={(time.perf_counter() - start) * 1000:.3f}")
