"""The kinds that keep the shape."""

import math
from typing import Annotated, Literal

from pydantic import Field

from ..calls import call, sized
from ..fitting import Misfit, Shape
from .base import Bending, Channelled, Count, CurveName, Layer, Learning

UNKNOWN = "  # its size is not known until the layers above fit"
COVERED = {"all": slice(None), "map": slice(-2, None), "row": slice(-1, None), "channels": slice(1)}


class ChannelNormalising(Channelled, Bending):
    """It `learns` a scale and a shift for each channel."""

    learns: bool = True

    def weights(self, given: Shape) -> int:
        return given[0] if self.learns else 0

    def biases(self, given: Shape) -> int:
        return self.weights(given)


class Normalising(ChannelNormalising):
    """Batch normalisation. Its running averages are no parameters."""

    kind: Literal["norm"] = "norm"

    def code(self, given: Shape | None) -> list[str]:
        name = "BatchNorm1d" if given and len(given) == 1 else "BatchNorm2d"
        return [sized(name, self.channels(given), affine=self.learns)]


class InstanceNormalising(ChannelNormalising):
    needs_maps = True

    kind: Literal["instance_norm"] = "instance_norm"
    learns: bool = False

    def code(self, given: Shape | None) -> list[str]:
        channels = self.channels(given)
        if not channels:  # unlike the other, the lazy one learns unless it is told not to
            return [call("LazyInstanceNorm2d", affine=self.learns)]
        return [call("InstanceNorm2d", channels, always={"affine": True} if self.learns else None)]


class GroupNormalising(ChannelNormalising):
    kind: Literal["group_norm"] = "group_norm"
    groups: Count = 1

    def misfit(self, given: Shape) -> Misfit | None:
        groups = math.gcd(self.groups, given[0])
        uneven = Misfit("channel_groups", self.groups, groups, [self.but(groups=groups)])
        return super().misfit(given) or (uneven if groups != self.groups else None)

    def code(self, given: Shape | None) -> list[str]:
        channels = self.channels(given)
        return [call("GroupNorm", self.groups, channels or self.groups, affine=self.learns) + UNKNOWN * (not channels)]


class LayerNormalising(Learning, Bending):
    """It `learns` a scale and a shift for each number that it averages `over`, whose `lengths` it may be told."""

    kind: Literal["layer_norm"] = "layer_norm"
    over: Literal["all", "map", "row", "channels"] = "all"
    learns: bool = True
    lengths: Annotated[list[Count], Field(min_length=1, max_length=3)] | None = None

    def misfit(self, given: Shape) -> Misfit | None:
        covered = list(given[COVERED[self.over]])
        if self.lengths and self.lengths != covered:
            return Misfit("lengths", math.prod(self.lengths), math.prod(covered), [self.but(lengths=covered)])
        return None

    def weights(self, given: Shape) -> int:
        return math.prod(given[COVERED[self.over]]) if self.learns else 0

    def biases(self, given: Shape) -> int:
        return self.weights(given)

    def code(self, given: Shape | None) -> list[str]:
        lengths = self.lengths or list(given[COVERED[self.over]] if given else ())
        if self.over == "channels" and given and len(given) == 3:
            return [call("GroupNorm", 1, lengths[0], affine=self.learns) + "  # the nearest to Keras's layer norm"]
        return [call("LayerNorm", lengths or [1], elementwise_affine=self.learns) + UNKNOWN * (not lengths)]


class LearntSlope(Channelled):
    """PReLU: a leaky ReLU that learns a slope `per` layer, channel or cell."""

    kind: Literal["prelu"] = "prelu"
    per: Literal["layer", "channel", "cell"] = "layer"

    def weights(self, given: Shape) -> int:
        return {"layer": 1, "channel": given[0], "cell": math.prod(given)}[self.per]

    def code(self, given: Shape | None) -> list[str]:
        if self.per == "cell" and given and len(given) == 3:
            return [call("Flatten"), call("PReLU", math.prod(given)), call("Unflatten", 1, given)]
        slopes = 1 if self.per == "layer" else self.channels(given)
        return [call("PReLU", slopes or 1) + UNKNOWN * (not slopes)]


class Rescaling(Layer):
    """A fixed scale and shift, such as a model's own division by 255."""

    kind: Literal["rescale"] = "rescale"

    def code(self, given: Shape | None) -> list[str]:
        return [call("Identity") + "  # a fixed rescaling"]


class Dropout(Layer):
    kind: Literal["dropout"] = "dropout"
    rate: Annotated[float, Field(ge=0, le=1)] = 0.5

    def code(self, given: Shape | None) -> list[str]:
        return [call("Dropout", self.rate)]


class Activating(Layer):
    kind: Literal["activation"] = "activation"
    activation: CurveName = "relu"
    alpha: float | None = None

    def code(self, given: Shape | None) -> list[str]:
        return []


class Softmax(Layer):
    kind: Literal["softmax"] = "softmax"
    log: bool = False

    def code(self, given: Shape | None) -> list[str]:
        return [call("LogSoftmax" if self.log else "Softmax", dim=1)]
