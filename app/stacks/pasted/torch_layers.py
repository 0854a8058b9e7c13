"""PyTorch's layers and functions, with its own parameters in its own order."""

from functools import partial
from typing import Any

from ...nn.windows import PadMode
from ..calls import BORDERS, CURVES
from ..layers import (
    POOLS,
    Activating,
    Convolution,
    Dense,
    Dropout,
    Flattening,
    GroupNormalising,
    InstanceNormalising,
    LayerNormalising,
    LearntSlope,
    Normalising,
    Pooling,
    PoolMode,
    Shuffling,
    Softmax,
    Transposed,
    Upsampling,
    WholePooling,
)
from .faults import Unread, require_usual
from .steps import Builder, Item, border, no_effect, pair, reshaped

IGNORED = {
    "inplace", "device", "dtype", "eps", "momentum", "track_running_stats", "training", "approximate", "align_corners",
    "beta", "threshold",
}  # fmt: skip


def padding_of(padding: Any) -> Any:
    return "same" if padding == "same" else tuple(map(pair, pair(0 if padding == "valid" else padding)))


def conv(
    in_channels: Any, out_channels: Any, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1,
    groups: Any = 1, bias: Any = True, padding_mode: Any = "zeros",
) -> list[Item]:  # fmt: skip
    windows = {"size": pair(kernel_size), "stride": pair(stride), "dilation": pair(dilation)}
    pad = {"pad": padding_of(padding), "pad_mode": padding_mode}
    return [Convolution(takes=in_channels, filters=out_channels, groups=groups, bias=bool(bias), **windows, **pad)]


def transposed(
    in_channels: Any, out_channels: Any, kernel_size: Any, stride: Any = 1, padding: Any = 0, output_padding: Any = 0,
    groups: Any = 1, bias: Any = True, dilation: Any = 1, padding_mode: Any = "zeros",
) -> list[Item]:  # fmt: skip
    require_usual(padding_mode=(padding_mode, "zeros"))
    windows = {"size": pair(kernel_size), "stride": pair(stride), "dilation": pair(dilation)}
    pad = {"pad": pair(padding), "output_pad": pair(output_padding)}
    return [Transposed(takes=in_channels, filters=out_channels, groups=groups, bias=bool(bias), **windows, **pad)]


def linear(in_features: Any, out_features: Any, bias: Any = True) -> list[Item]:
    return [Dense(takes=in_features, outputs=out_features, bias=bool(bias))]


def norm(
    num_features: Any, eps: Any = 0, momentum: Any = 0, affine: Any = True, tracks: Any = True, bias: Any = True
) -> list[Item]:
    require_usual(bias=(bias or not affine, True))
    return [Normalising(takes=num_features, learns=affine)]


def instance_norm(
    num_features: Any, eps: Any = 0, momentum: Any = 0, affine: Any = None, tracks: Any = False, bias: Any = True
) -> list[Item]:
    learns = num_features is None if affine is None else affine  # only the lazy one learns unasked
    require_usual(bias=(bias or not learns, True))
    return [InstanceNormalising(takes=num_features, learns=learns)]


def group_norm(num_groups: Any, num_channels: Any, eps: Any = 0, affine: Any = True, bias: Any = True) -> list[Item]:
    require_usual(bias=(bias or not affine, True))
    return [GroupNormalising(groups=num_groups, takes=num_channels, learns=affine)]


def layer_norm(normalized_shape: Any, eps: Any = 0, elementwise_affine: Any = True, bias: Any = True) -> list[Item]:
    require_usual(bias=(bias or not elementwise_affine, True))
    lengths = list(normalized_shape) if isinstance(normalized_shape, tuple) else [normalized_shape]
    over: Any = ("row", "map", "all")[len(lengths) - 1]
    return [LayerNormalising(over=over, lengths=lengths, learns=elementwise_affine)]


def prelu(num_parameters: Any = 1, init: Any = 0) -> list[Item]:
    return [LearntSlope() if num_parameters == 1 else LearntSlope(per="channel", takes=num_parameters)]


def pool(mode: PoolMode, size: Any, stride: Any, padding: Any, **rest: Any) -> list[Item]:
    return [Pooling(mode=mode, size=pair(size), stride=pair(stride or size), pad=padding_of(padding), **rest)]


def max_pool(
    kernel_size: Any, stride: Any = None, padding: Any = 0, dilation: Any = 1, return_indices: Any = False,
    ceil_mode: Any = False,
) -> list[Item]:  # fmt: skip
    require_usual(return_indices=(return_indices, False))
    return pool("max", kernel_size, stride, padding, dilation=pair(dilation), ceil=ceil_mode)


def max_pool_function(
    kernel_size: Any, stride: Any = None, padding: Any = 0, dilation: Any = 1, ceil_mode: Any = False,
    return_indices: Any = False,
) -> list[Item]:  # fmt: skip
    """The function has its last two the other way round."""
    return max_pool(kernel_size, stride, padding, dilation, return_indices, ceil_mode)


def average_pool(
    kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: Any = False, count_include_pad: Any = True,
    divisor_override: Any = None,
) -> list[Item]:  # fmt: skip
    require_usual(divisor_override=(divisor_override, None))
    return pool("average", kernel_size, stride, padding, ceil=ceil_mode, counts_pad=count_include_pad)


def adaptive_pool(mode: PoolMode, output_size: Any) -> list[Item]:
    return [WholePooling(mode=mode, to=pair(output_size))]


def upsample(
    size: Any = None, scale_factor: Any = None, mode: Any = "nearest", align_corners: Any = None
) -> list[Item]:
    growth = {"scale": pair(scale_factor)} if size is None else {"to": pair(size)}
    return [Upsampling(method=mode, **growth)]


def flatten(start_dim: Any = 1, end_dim: Any = -1) -> list[Item]:
    require_usual(start_dim=(start_dim, 1, -3), end_dim=(end_dim, -1, 3))
    return [Flattening()]


def unflatten(dim: Any, unflattened_size: Any) -> list[Item]:
    require_usual(dim=(dim, 1, -1))
    return reshaped(unflattened_size)


def dropout(p: Any = 0.5, *_: Any) -> list[Item]:
    return [Dropout(rate=p)]


def curve(name: Any, *_: Any) -> list[Item]:
    return [Activating(activation=name)]


def leaky_relu(negative_slope: Any = None, inplace: Any = False) -> list[Item]:
    return [Activating(activation="leaky_relu", alpha=negative_slope)]


def elu(alpha: Any = None, inplace: Any = False) -> list[Item]:
    return [Activating(activation="elu", alpha=alpha)]


def softmax(log: bool, dim: Any = None) -> list[Item]:
    return [Softmax(log=log)]


def padded(mode: PadMode, padding: Any, value: Any = 0) -> list[Item]:
    left, right, top, bottom = (padding,) * 4 if isinstance(padding, int) else (*padding, 0, 0)[: max(len(padding), 4)]
    require_usual(value=(value, 0, None, float("-inf")))
    return border((top, bottom), (left, right), mode)


def pad_function(pad: Any, mode: Any = "constant", value: Any = 0) -> list[Item]:
    if mode not in ("constant", *BORDERS):
        raise Unread("stack_setting", "mode")
    return padded("zeros" if mode == "constant" else mode, pad, value)


SIZED: dict[str, Builder] = {
    "Conv2d": conv, "ConvTranspose2d": transposed, "Linear": linear, "BatchNorm1d": norm, "BatchNorm2d": norm,
    "InstanceNorm2d": instance_norm,
}  # fmt: skip
LAYERS: dict[str, Builder] = {
    **SIZED,
    **{f"Lazy{name}": partial(builder, None) for name, builder in SIZED.items()},
    **{module: partial(curve, name) for name, module in CURVES.items()},
    **{module: partial(padded, mode) for mode, module in BORDERS.items()},
    **{f"Adaptive{module}": partial(adaptive_pool, mode) for mode, module in POOLS.items()},
    **dict.fromkeys(("Dropout", "Dropout1d", "Dropout2d", "AlphaDropout"), dropout),
    **dict.fromkeys(("Upsample", "UpsamplingNearest2d"), upsample),
    "UpsamplingBilinear2d": partial(upsample, mode="bilinear"),
    "GroupNorm": group_norm,
    "LayerNorm": layer_norm,
    "PReLU": prelu,
    "ConstantPad2d": partial(padded, "zeros"),
    "MaxPool2d": max_pool,
    "AvgPool2d": average_pool,
    "Flatten": flatten,
    "Unflatten": unflatten,
    "LeakyReLU": leaky_relu,
    "ELU": elu,
    "Softmax": partial(softmax, False),
    "Softmax2d": partial(softmax, False),
    "LogSoftmax": partial(softmax, True),
    "PixelShuffle": lambda upscale_factor: [Shuffling(factor=upscale_factor)],
    **dict.fromkeys(("Identity", "LocalResponseNorm"), no_effect),
}
# These take the tensor first, or are its methods.
FUNCTIONS: dict[str, Builder] = {
    **{name: LAYERS[module] for name, module in CURVES.items()},
    **{module.lower(): LAYERS[module] for module in CURVES.values()},
    **dict.fromkeys(("dropout", "dropout1d", "dropout2d", "alpha_dropout"), dropout),
    **dict.fromkeys(("interpolate", "upsample"), upsample),
    "max_pool2d": max_pool_function,
    "avg_pool2d": average_pool,
    "adaptive_avg_pool2d": LAYERS["AdaptiveAvgPool2d"],
    "adaptive_max_pool2d": LAYERS["AdaptiveMaxPool2d"],
    "flatten": lambda start_dim=0, end_dim=-1: flatten(start_dim, end_dim),
    "unflatten": unflatten,
    "softmax": LAYERS["Softmax"],
    "log_softmax": LAYERS["LogSoftmax"],
    "pad": pad_function,
    "pixel_shuffle": LAYERS["PixelShuffle"],
    **dict.fromkeys(("clamp", "clip", "normalize", "local_response_norm", "abs", "exp"), no_effect),
}
