"""Keras's layers, with its own parameters in its own order. Its shapes put channels last."""

from functools import partial
from typing import Any

from ..calls import CURVES
from ..layers import (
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
    Rescaling,
    Softmax,
    Transposed,
    Upsampling,
)
from .faults import Unread, require_usual
from .steps import Builder, Depthwise, Item, Remark, border, no_effect, pair, reshaped, whole_pool
from .torch_layers import padding_of
from .values import Outside, Part

WEIGHTS = (
    "kernel",
    "bias",
    "activity",
    "depthwise",
    "pointwise",
    "beta",
    "gamma",
    "moving_mean",
    "moving_variance",
    "alpha",
)
IGNORED = {
    "name", "dtype", "trainable", "seed", "momentum", "epsilon", "noise_shape", "batch_size",
    *(f"{weights}_{rule}" for weights in WEIGHTS for rule in ("initializer", "regularizer", "constraint")),
}  # fmt: skip
LAST = None, "channels_last"
SYNONYMS = {"swish": "silu", "hard_silu": "hard_swish"}
LEAK = 0.2  # of the activation "leaky_relu". The layer's is 0.3


def channels_first(shape: Any) -> tuple[Any, ...]:
    return (shape[2], *shape[:2]) if len(shape) == 3 else (1, *shape) if len(shape) == 2 else tuple(shape)


def activated(activation: Any) -> list[Item]:
    if isinstance(activation, Part):
        return activation.items
    name: Any = activation.name if isinstance(activation, Outside) else activation
    name = SYNONYMS.get(name, name)
    if name in ("softmax", "log_softmax"):
        return [Softmax(log=name != "softmax")]
    if name not in (None, "linear", *CURVES):
        raise Unread("stack_unknown_layer", str(name))
    return [Activating(activation=name, alpha=LEAK if name == "leaky_relu" else None)] if name in CURVES else []


def windows(size: Any, strides: Any, padding: Any, data_format: Any) -> dict[str, Any]:
    require_usual(data_format=(data_format, *LAST), padding=(str(padding).lower(), "valid", "same"))
    return {"size": pair(size), "stride": pair(strides), "pad": padding_of(padding.lower())}


def conv(
    filters: Any, kernel_size: Any, strides: Any = 1, padding: Any = "valid", data_format: Any = None,
    dilation_rate: Any = 1, groups: Any = 1, activation: Any = None, use_bias: Any = True,
) -> list[Item]:  # fmt: skip
    settings = windows(kernel_size, strides, padding, data_format)
    layer = Convolution(filters=filters, dilation=pair(dilation_rate), groups=groups, bias=use_bias, **settings)
    return [layer, *activated(activation)]


def depthwise(
    kernel_size: Any, strides: Any = 1, padding: Any = "valid", depth_multiplier: Any = 1, data_format: Any = None,
    dilation_rate: Any = 1, activation: Any = None, use_bias: Any = True,
) -> list[Item]:  # fmt: skip
    settings = windows(kernel_size, strides, padding, data_format)
    each = Convolution(filters=depth_multiplier, dilation=pair(dilation_rate), bias=use_bias, **settings)
    return [Depthwise(each), *activated(activation)]


def separable(
    filters: Any, kernel_size: Any, strides: Any = 1, padding: Any = "valid", data_format: Any = None,
    dilation_rate: Any = 1, depth_multiplier: Any = 1, activation: Any = None, use_bias: Any = True,
) -> list[Item]:  # fmt: skip
    first = depthwise(kernel_size, strides, padding, depth_multiplier, data_format, dilation_rate, use_bias=False)
    return first + conv(filters, 1, activation=activation, use_bias=use_bias)


def transposed(
    filters: Any, kernel_size: Any, strides: Any = 1, padding: Any = "valid", output_padding: Any = None,
    data_format: Any = None, dilation_rate: Any = 1, activation: Any = None, use_bias: Any = True,
) -> list[Item]:  # fmt: skip
    settings = windows(kernel_size, strides, padding, data_format) | {"dilation": pair(dilation_rate)}
    is_same = settings.pop("pad") == "same"
    layer = Transposed(filters=filters, bias=use_bias, output_pad=pair(output_padding or 0), **settings)
    reach = [gap * (size - 1) + 1 for size, gap in zip(layer.size, layer.dilation, strict=True)]
    change: dict[str, object] = {}
    if is_same:
        change["pad"] = "same" if output_padding is None else (reach[0] // 2, reach[1] // 2)
    elif output_padding is None:  # no output is shorter than its input times the stride
        change["output_pad"] = tuple(max(stride - side, 0) for stride, side in zip(layer.stride, reach, strict=True))
    return [Transposed.model_validate(dict(layer) | change), *activated(activation)]


def dense(units: Any, activation: Any = None, use_bias: Any = True) -> list[Item]:
    return [Dense(outputs=units, bias=use_bias), *activated(activation)]


def pool(
    mode: PoolMode, pool_size: Any = 2, strides: Any = None, padding: Any = "valid", data_format: Any = None
) -> list[Item]:
    return [Pooling(mode=mode, counts_pad=False, **windows(pool_size, strides or pool_size, padding, data_format))]


def global_pool(mode: PoolMode, data_format: Any = None, keepdims: Any = False) -> list[Item]:
    require_usual(data_format=(data_format, *LAST))
    return whole_pool(mode, keepdims)


def norm(axis: Any = -1, momentum: Any = 0, epsilon: Any = 0, center: Any = True, scale: Any = True) -> list[Item]:
    require_usual(axis=(axis, -1, 3), scale=(scale, center))
    return [Normalising(learns=scale), Remark("running_averages")]


def layer_norm(axis: Any = -1, epsilon: Any = 0, center: Any = True, scale: Any = True) -> list[Item]:
    require_usual(axis=(axis, -1, 3, (-1,), (1, 2, 3), (-3, -2, -1)), scale=(scale, center))
    return [LayerNormalising(over="all" if len(pair(axis)) == 3 else "channels", learns=scale)]


def group_norm(groups: Any = 32, axis: Any = -1, epsilon: Any = 0, center: Any = True, scale: Any = True) -> list[Item]:
    require_usual(axis=(axis, -1, 3), scale=(scale, center))
    return [InstanceNormalising(learns=scale) if groups == -1 else GroupNormalising(groups=groups, learns=scale)]


def prelu(shared_axes: Any = None) -> list[Item]:
    require_usual(shared_axes=(shared_axes, None, (1, 2), (1, 2, 3)))
    return [LearntSlope(per="cell" if not shared_axes else "layer" if 3 in shared_axes else "channel")]


def relu(max_value: Any = None, negative_slope: Any = 0, threshold: Any = 0) -> list[Item]:
    require_usual(max_value=(max_value, None, None if negative_slope else 6), threshold=(threshold, 0))
    return leaky_relu(negative_slope) if negative_slope else activated("relu6" if max_value else "relu")


def leaky_relu(negative_slope: Any = 0.3, alpha: Any = None) -> list[Item]:
    return [Activating(activation="leaky_relu", alpha=negative_slope if alpha is None else alpha)]


def aliases(names: str, builder: Builder) -> dict[str, Builder]:
    return dict.fromkeys(names.split(), builder)


LAYERS: dict[str, Builder] = {
    **aliases("Conv2D Convolution2D", conv),
    **aliases("Conv2DTranspose Convolution2DTranspose", transposed),
    **aliases("SeparableConv2D SeparableConvolution2D", separable),
    **aliases("MaxPooling2D MaxPool2D", partial(pool, "max")),
    **aliases("AveragePooling2D AvgPool2D", partial(pool, "average")),
    **aliases("GlobalMaxPooling2D GlobalMaxPool2D", partial(global_pool, "max")),
    **aliases("GlobalAveragePooling2D GlobalAvgPool2D", partial(global_pool, "average")),
    **aliases("Dropout SpatialDropout2D AlphaDropout GaussianDropout", lambda rate: [Dropout(rate=rate)]),
    **aliases("Rescaling Normalization", lambda *_, **_named: [Rescaling()]),
    **aliases("RandomFlip RandomRotation RandomZoom RandomTranslation RandomContrast RandomBrightness", no_effect),
    **aliases("GaussianNoise Identity", no_effect),
    "DepthwiseConv2D": depthwise,
    "Dense": dense,
    "BatchNormalization": norm,
    "Flatten": lambda data_format=None: [Flattening()],
    "Reshape": lambda target_shape: reshaped(channels_first(target_shape)),
    "UpSampling2D": lambda size=2, interpolation="nearest": [Upsampling(scale=pair(size), method=interpolation)],
    "Resizing": lambda height, width, interpolation="bilinear": [Upsampling(to=(height, width), method=interpolation)],
    "LayerNormalization": layer_norm,
    "GroupNormalization": group_norm,
    "InstanceNormalization": partial(group_norm, -1),
    "PReLU": prelu,
    "ZeroPadding2D": lambda padding=1: border(*pair(padding)),
    "Activation": activated,
    "ReLU": relu,
    "LeakyReLU": leaky_relu,
    "ELU": lambda alpha=None: [Activating(activation="elu", alpha=alpha)],
    "Softmax": lambda axis=-1: [Softmax()],
}
