"""The type in which this processor multiplies fastest."""

import torch

FAST = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
