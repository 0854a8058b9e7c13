"""How calls of PyTorch's modules are written."""

from ..nn.windows import PadMode

CURVES = {
    "relu": "ReLU", "leaky_relu": "LeakyReLU", "relu6": "ReLU6", "elu": "ELU", "selu": "SELU", "gelu": "GELU",
    "silu": "SiLU", "mish": "Mish", "sigmoid": "Sigmoid", "tanh": "Tanh", "softplus": "Softplus",
    "hard_sigmoid": "Hardsigmoid", "hard_swish": "Hardswish",
}  # fmt: skip
BORDERS: dict[PadMode, str] = {
    "zeros": "ZeroPad2d", "reflect": "ReflectionPad2d", "replicate": "ReplicationPad2d", "circular": "CircularPad2d",
}  # fmt: skip
USUAL = {
    "stride": 1, "padding": 0, "output_padding": 0, "dilation": 1, "groups": 1, "bias": True, "padding_mode": "zeros",
    "ceil_mode": False, "count_include_pad": True, "affine": True, "elementwise_affine": True, "mode": "nearest",
}  # fmt: skip


def literal(value: object) -> str:
    """A pair of equal numbers is written once."""
    if isinstance(value, tuple) and len(value) == 2 and value[0] == value[1]:
        return repr(value[0])
    return repr(value).replace("'", '"')


def call(name: str, *values: object, always: dict[str, object] | None = None, **settings: object) -> str:
    """Settings that have their usual values are left out, unless they are `always` wanted."""
    unusual = {key: value for key, value in settings.items() if literal(value) != literal(USUAL.get(key))}
    named = [f"{key}={literal(value)}" for key, value in ((always or {}) | unusual).items()]
    return f"nn.{name}({', '.join([*map(literal, values), *named])})"


def sized(name: str, takes: int | None, *values: object, **settings: object) -> str:
    """Past a layer that does not fit, nobody knows what arrives."""
    name, values = (name, (takes, *values)) if takes else (f"Lazy{name}", values)
    return call(name, *values, always=None, **settings)


def curve(activation: str | None, alpha: float | None) -> list[str]:
    if activation == "gelu_tanh":
        return [call("GELU", approximate="tanh")]
    has_alpha = alpha is not None and activation in ("leaky_relu", "elu")
    return [call(CURVES[activation], *([alpha] if has_alpha else []))] if activation else []
