"""Seeded networks with every kind of setting. Many do not fit."""

from app.stacks import layers as kinds
from app.stacks.shapes import measure


def random_layer(chance):
    def two(least, most):
        return chance.randint(least, most), chance.randint(least, most)

    even = tuple((side, side) for side in two(0, 2))
    pad = chance.choice([kinds.NO_PADDING, "same", even, even, (two(0, 3), two(0, 3))])
    takes = chance.choice([None, None, None, 6])
    windows = {"size": two(1, 5), "stride": chance.choice([(1, 1), two(1, 3)])}
    curve = {"activation": chance.choice([None, None, "relu", "hard_swish"])}
    filters = {"filters": chance.choice([2, 4, 6]), "groups": chance.choice([1, 1, 2]), "bias": chance.random() < 0.7}
    filters |= windows | curve | {"dilation": two(1, 2), "takes": takes}
    mode = chance.choice(["max", "average"])
    return chance.choice(
        [
            *[kinds.Convolution(pad=pad, **filters)] * 4,
            *[kinds.Pooling(mode=mode, pad=pad, ceil=chance.random() < 0.5, **windows)] * 4,
            kinds.Transposed(pad="same", **filters),
            kinds.Transposed(pad=two(0, 3), output_pad=(windows["stride"][0] - 1, 0), **filters),
            kinds.WholePooling(mode=mode, to=two(1, 4)),
            kinds.Upsampling(scale=two(1, 3)),
            kinds.Normalising(learns=chance.random() < 0.7, takes=takes, **curve),
            kinds.Dense(outputs=12, bias=chance.random() < 0.7, takes=takes, **curve),
            chance.choice(
                [
                    kinds.GroupNormalising(groups=chance.choice([1, 2, 4]), takes=takes, **curve),
                    kinds.InstanceNormalising(learns=chance.random() < 0.5, takes=takes),
                    kinds.LayerNormalising(over=chance.choice(["all", "map", "row"])),
                    kinds.LayerNormalising(over="row", lengths=[6]),
                    kinds.LearntSlope(per=chance.choice(["layer", "channel"])),
                    kinds.Pooling(pad=pad, dilation=two(1, 3), ceil=chance.random() < 0.5, **windows),
                    kinds.Upsampling(to=two(1, 30), method="bilinear"),
                    kinds.Shuffling(),
                ]
            ),
            kinds.Reshaping(to=(2, 2, 3)),
            chance.choice([kinds.Flattening(), kinds.Dropout(rate=0.25), kinds.Softmax(log=True)]),
        ]
    )


def random_stack(chance):
    shape = chance.choice([1, 2, 6]), chance.randint(1, 24), chance.randint(1, 24)
    return kinds.Stack(input=shape, layers=[random_layer(chance) for _ in range(chance.randint(1, 4))])


def mended_once(stack):
    place, wrong = measure(stack)[1]
    return kinds.Stack(input=stack.input, layers=[*stack.layers[:place], *wrong.mended, *stack.layers[place + 1 :]])


def fitting_stack(chance):
    stack = random_stack(chance)
    while measure(stack)[1]:
        stack = mended_once(stack)
    return stack
