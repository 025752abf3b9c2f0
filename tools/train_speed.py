"""PyTorch's side of `cargo xtask bench train`: prints examples a second and peak GB."""

import resource
import sys
import time

import torch
from transformers import T5Config, T5ForConditionalGeneration

BATCH, SOURCE_TOKENS, TARGET_TOKENS = 16, 48, 32
WARM_UP_STEPS, STEPS = 2, 6


def main() -> None:
    torch.manual_seed(1)
    on_cuda = "cuda" in sys.argv
    torch.set_default_device("cuda" if on_cuda else "cpu")
    model = T5ForConditionalGeneration(T5Config.from_pretrained("google-t5/t5-small")).train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4, fused=True)
    source = torch.randint(model.config.vocab_size, (BATCH, SOURCE_TOKENS))
    target = torch.randint(model.config.vocab_size, (BATCH, TARGET_TOKENS))
    started = time.perf_counter()
    for step in range(1, WARM_UP_STEPS + STEPS + 1):
        model(input_ids=source, labels=target, use_cache=False).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if on_cuda:
            torch.cuda.synchronize()
        if step == WARM_UP_STEPS:
            started = time.perf_counter()
    speed = STEPS * BATCH / (time.perf_counter() - started)
    print(speed, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9)


if __name__ == "__main__":
    main()
