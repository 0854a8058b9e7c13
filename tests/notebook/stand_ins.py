"""As much of PyTorch's tensors and layers as `show` reads."""

from types import SimpleNamespace

import numpy as np


class Tensor:
    """Needs its gradient and is on another device, so it gives no numbers until it is detached and moved."""

    def __init__(self, values, dtype="float32", needs=("detach", "cpu")):
        self.values, self.dtype, self.needs = np.asarray(values), f"torch.{dtype}", set(needs)
        if dtype == "bfloat16":  # the upper half of a float32, rounded
            bits = self.values.astype(np.float32).view(np.uint32)
            self.values = ((bits + 0x8000) & 0xFFFF0000).view(np.float32)
        else:
            self.values = self.values.astype(dtype)

    def after(self, done):
        return Tensor(self.values, self.dtype.removeprefix("torch."), self.needs - {done})

    def detach(self):
        return self.after("detach")

    def cpu(self):
        return self.after("cpu")

    def float(self):
        return Tensor(self.values, needs=self.needs)

    def new_tensor(self, values):
        return Tensor(values, self.dtype.removeprefix("torch."), self.needs)

    def numpy(self, force=False):
        assert not self.needs
        assert self.dtype != "torch.bfloat16"
        return self.values


def module(name, **attributes):
    kind = type(name, (SimpleNamespace,), {"__module__": "torch.nn.modules.stand_in", "forward": None})
    return kind(**attributes)


def weighted(name, w, b=None, **settings):
    sides = np.ndim(w) - 2
    usual = {"stride": (1,) * sides, "dilation": (1,) * sides, "groups": 1, "padding_mode": "zeros"}
    usual |= {"padding": (0,) * sides, "output_padding": (0,) * sides}
    return module(name, weight=Tensor(w), bias=None if b is None else Tensor(b), **usual | settings)


def pool(name, size, **settings):
    usual = {"stride": size, "padding": 0, "dilation": 1, "ceil_mode": False, "count_include_pad": True}
    return module(name, kernel_size=size, **usual | settings)
