"""Pastes as people make them. The totals are those that PyTorch and Keras report."""

import json
import random
import re
from pathlib import Path
from typing import get_args

import pytest

from app.explain.stack import table
from app.refusal import Refusal
from app.stacks.layers import Stack
from app.stacks.pasted.faults import REASONS
from app.stacks.pasted.notes import NoteCode
from app.stacks.pasted.reader import read

TUTORIAL = """\
import torch.nn as nn
import torch.nn.functional as fn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(datasets.CIFAR10("C:\\data", transform=transforms.Compose([transforms.ToTensor()])))

class Net(nn.Module):
    def __init__(self):
        super(Net, self).__init__()
        self.conv1 = nn.Conv2d(3, 6, 5)
        self.pool = nn.MaxPool2d(2, 2)
        self.conv2 = nn.Conv2d(6, 16, 5)
        self.fc1 = nn.Linear(16 * 5 * 5, 120)
        self.fc2 = nn.Linear(120, 84)
        self.fc3 = nn.Linear(84, 10)

    def forward(self, x):
        x = self.pool(fn.relu(self.conv1(x)))
        x = self.pool(fn.relu(self.conv2(x)))
        x = torch.flatten(x, 1)  # all but the batch
        x = fn.relu(self.fc1(x))
        x = fn.relu(self.fc2(x))
        return self.fc3(x)

    def features(self, x):
        count = 1
        for side in x.size()[1:]:
            count *= side
        return count

net = Net().to(device)
optimizer = optim.SGD(net.parameters(), lr=0.001)
losses = []
for epoch in range(200):
    for inputs, labels in loader:
        loss = nn.CrossEntropyLoss()(net(inputs), labels)
        loss.backward()
        losses.append(loss.item())
print(f"{losses[-1]:.3f}")
"""
VGG = """\
class VGG(nn.Module):
    def __init__(self, features: nn.Module, num_classes: int = 1000, init_weights: bool = True) -> None:
        super().__init__()
        _log_api_usage_once(self)
        self.features = features
        self.avgpool = nn.AdaptiveAvgPool2d((7, 7))
        self.classifier = nn.Sequential(
            nn.Linear(512 * 7**2, 4096), nn.ReLU(True), nn.Dropout(),
            nn.Linear(4096, 4096), nn.ReLU(True), nn.Dropout(p=0.5), nn.Linear(4096, num_classes))
        if init_weights:
            for m in self.modules():
                if isinstance(m, nn.Conv2d):
                    nn.init.kaiming_normal_(m.weight)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = self.avgpool(self.features(x))
        return self.classifier(x.view(x.size(0), -1))

def make_layers(cfg, batch_norm=False):
    layers: List[nn.Module] = []
    channels = 3
    for v in cfg:
        if v == "M":
            layers += [nn.MaxPool2d(kernel_size=2, stride=2)]
        else:
            conv = nn.Conv2d(channels, cast(int, v), kernel_size=3, padding=1)
            layers += [conv, nn.BatchNorm2d(v), nn.ReLU()] if batch_norm else [conv, nn.ReLU(inplace=True)]
            channels = v
    return nn.Sequential(*layers)

cfgs = {"D": [64, 64, "M", 128, 128, "M", 256, 256, 256, "M"] + [512, 512, 512, "M"] * 2}

def vgg16(**kwargs):
    return VGG(make_layers(cfgs["D"]), **kwargs)
"""
ALEXNET = """\
AlexNet(
  (features): Sequential(
    (0): Conv2d(3, 64, kernel_size=(11, 11), stride=(4, 4), padding=(2, 2))
    (1): ReLU(inplace)
    (2): MaxPool2d(kernel_size=3, stride=2, padding=0, dilation=1, ceil_mode=False)
    (3): Conv2d(64, 192, kernel_size=(5, 5), stride=(1, 1), padding=(2, 2))
    (4): MaxPool2d(kernel_size=3, stride=2, padding=0, dilation=1, ceil_mode=False)
    (5): Conv2d(192, 384, kernel_size=(3, 3), stride=(1, 1), padding=(1, 1))
    (6): Conv2d(384, 256, kernel_size=(3, 3), stride=(1, 1), padding=(1, 1))
    (7): Conv2d(256, 256, kernel_size=(3, 3), stride=(1, 1), padding=(1, 1))
    (8): MaxPool2d(kernel_size=3, stride=2, padding=0, dilation=1, ceil_mode=False)
  )
  (avgpool): AdaptiveAvgPool2d(output_size=(6, 6))
  (classifier): Sequential(
    (0): Dropout(p=0.5, inplace=False)
    (1): Linear(in_features=9216, out_features=4096, bias=True)
    (2): Linear(in_features=4096, out_features=4096, bias=True)
    (3): Linear(in_features=4096, out_features=1000, bias=True)
  )
)"""
KERAS = """\
num_classes = 10
input_shape = (28, 28, 1)
(x_train, y_train), (x_test, y_test) = keras.datasets.mnist.load_data()
x_train = x_train.astype("float32") / 255
model = keras.Sequential([
    keras.Input(shape=input_shape),
    layers.Conv2D(32, kernel_size=(3, 3), activation="relu", kernel_regularizer=regularizers.l2(0.01)),
    layers.MaxPooling2D(pool_size=(2, 2)),
    layers.Conv2D(64, kernel_size=(3, 3), activation=tf.nn.relu),
    layers.MaxPooling2D(pool_size=(2, 2)),
    layers.Flatten(),
    layers.Dropout(0.5),
    layers.Dense(num_classes, activation="softmax"),
])
model.summary()
model.compile(loss="categorical_crossentropy", optimizer="adam")
history = model.fit(x_train, y_train, epochs=15)
"""
BLOCKS = """\
class Block(nn.Sequential):
    def __init__(self, a, b):
        super().__init__(nn.Conv2d(a, b, 3, padding=3 // 2, bias=False), nn.BatchNorm2d(b), nn.ReLU6())

class Net(nn.Module):
    def __init__(self, widths, classes=10):
        super().__init__()
        self.layers = nn.ModuleList([Block(a, b) for a, b in zip(widths, widths[1:])])
        self.head = nn.Linear(widths[-1], classes)

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return self.head(x.mean([2, 3]))

def main():
    args = parser.parse_args()
    model = Net([3, 8, 16], classes=5).to(args.device)
    summary(model, (3, 40, 50))
"""
GENERATOR = """\
nz, ngf = 100, 64
G = nn.Sequential(OrderedDict([("a", nn.ConvTranspose2d(nz, ngf * 2, 4, 1, 0, bias=False)), ("b", nn.ReLU(True))]))
for i in range(2):
    G.add_module(f"up{i}", nn.ConvTranspose2d(ngf * 2 // 2**i, ngf // 2**i, 4, 2, 1, bias=False))
G.append(nn.Tanh())
"""
MOBILE = """\
def build(classes=3):
    inputs = keras.Input((32, 32, 3))
    x = layers.Rescaling(1.0 / 255)(inputs)
    x = layers.ZeroPadding2D(((0, 1), (0, 1)))(x)
    x = layers.DepthwiseConv2D(3, strides=2, depth_multiplier=2)(x)
    x = layers.SeparableConv2D(8, 3, padding="same")(x)
    x = layers.BatchNormalization()(x)
    x = layers.GlobalAveragePooling2D()(layers.ReLU(6.0)(x))
    return keras.Model(inputs, layers.Dense(classes)(x))
"""
SMALL = "model = nn.Sequential(\n    nn.Conv2d(1, 4, 3, padding='same'),\n    nn.Flatten(), nn.LazyLinear(2),\n)"
NORMS = """nn.Sequential(
    nn.Conv2d(3, 8, 3), nn.GroupNorm(4, 8), nn.PReLU(8), nn.LayerNorm([8, 14, 14]), nn.MaxPool2d(3, 1, dilation=2),
    nn.LayerNorm((10, 10)), nn.Upsample(size=(13, 20), mode="bilinear"), nn.InstanceNorm2d(8), nn.LocalResponseNorm(5),
    nn.Flatten(), nn.utils.spectral_norm(nn.Linear(2080, 12)), nn.LayerNorm(12), nn.PReLU(),
)(torch.rand(1, 3, 16, 16))"""
KERAS_NORMS = """Sequential([
    Lambda(lambda x: x / 255, input_shape=(12, 12, 3)), Conv2D(8, 3), LayerNormalization(), PReLU(),
    GroupNormalization(groups=4), PReLU(shared_axes=[1, 2]), Flatten(), Dense(32), Reshape((4, 4, -1)),
])"""
TRIAL = """\
@dataclass
class Config:
    shape: tuple
    width: int = 16

class Net(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.conv = nn.Sequential(nn.Conv2d(config.shape[0], config.width, 8, 4), nn.ReLU())
        self.again = nn.Conv2d(config.width, config.width, 1)
        self.head = nn.Linear(int(np.prod(self.conv(torch.zeros(1, *config.shape)).shape)), 6)

    def forward(self, x):
        maps = self.again(self.again(self.conv(x / 255)))
        return maps, self.head(maps.flatten(1))

model = Net(Config((4, 84, 84), width=32))
"""
NOISE = """\
class Generator(nn.Module):
    def __init__(self):
        super().__init__()
        self.main = nn.Sequential(nn.ConvTranspose2d(100, 8, 4), nn.PixelShuffle(2))

    def forward(self, z):
        return z if z.is_cuda else self.main(z.unsqueeze(-1).unsqueeze(-1)).clamp(0, 1).squeeze()
"""
LOOSE = """\
Net(
  (conv1): Conv2d(3, 6, kernel_size=(5, 5), stride=(1, 1))
  (pool): MaxPool2d(kernel_size=2, stride=2, padding=0, dilation=1, ceil_mode=False)
  (conv2): Conv2d(6, 16, kernel_size=(5, 5), stride=(1, 1))
  (fc1): Linear(in_features=400, out_features=120, bias=True)
)"""
REPEATED = "Net(\n (convs): ModuleList(\n  (0-2): 3 x Conv2d(4, 4, kernel_size=(3, 3), padding=same)\n )\n)"
NETWORKS = {
    "tutorial": (TUTORIAL, (3, 32, 32), [10], 62_006),
    "vgg": (VGG, (3, 224, 224), [1000], 138_357_544),
    "alexnet": (ALEXNET, (3, 224, 224), [1000], 61_100_840),
    "keras": (KERAS, (1, 28, 28), [10], 34_826),
    "blocks": (BLOCKS, (3, 40, 50), [5], 216 + 16 + 1152 + 32 + 85),
    "generator": (GENERATOR, (100, 1, 1), [32, 16, 16], 16 * (100 * 128 + 128 * 64 + 64 * 32)),
    "mobile": (MOBILE, (3, 32, 32), [3], 60 + 54 + 56 + 16 + 27),
    "norms": (NORMS, (3, 16, 16), [12], 224 + 16 + 8 + 3136 + 200 + 24_972 + 24 + 1),
    "keras norms": (KERAS_NORMS, (3, 12, 12), [2, 4, 4], 224 + 16 + 800 + 16 + 8 + 25_632),
    "trial": (TRIAL, (4, 84, 84), [6], 8224 + 1056 + 76_806),
    "noise": (NOISE, (100, 1, 1), [2, 8, 8], 12_808),
    "repeated": (REPEATED, (4, 32, 32), [4, 32, 32], 3 * 148),
    "flat": ("nn.Sequential(nn.Linear(784, 9), nn.ReLU(), nn.Linear(9, 2))", (1, 28, 28), [2], 7065 + 20),
    "bare": ("self.a = nn.Conv2d(1, 2, 3)\nself.b = nn.MaxPool2d(2)", (1, 28, 28), [2, 13, 13], 20),
    "script": ("c = nn.Conv2d(3, 2, 3)\ny = F.max_pool2d(c(torch.rand(8, 3, 10, 12)), 2)", (3, 10, 12), [2, 4, 5], 56),
    "no forward": (
        "def __init__(self):\n self.a = nn.Conv2d(1, 2, 3)\n self.b = nn.Linear(1352, 1)",
        (1, 28, 28),
        [1],
        1373,
    ),
    "children": (
        BLOCKS.replace("nn.ModuleList([", "nn.Sequential(*[").replace(
            "in self.layers:", "in list(self.children())[:1]:"
        ),
        (3, 40, 50),
        [5],
        1501,
    ),
    "methods": ("    " + TUTORIAL.split("Module):\n    ")[1].split("net =")[0], (3, 32, 32), [10], 62_006),
}


def edited(new, old="torch.flatten(x, 1)"):
    assert old in TUTORIAL
    return TUTORIAL.replace(old, new)


def codes(text, shape=None):
    return [(note["code"], note["line"]) for note in read(text, shape)[1]]


@pytest.mark.parametrize(("text", "given", "output", "parameters"), NETWORKS.values(), ids=NETWORKS)
def test_real_networks(post, text, given, output, parameters):
    reply = post("stack", {"text": text})
    assert reply["mismatch"] is None
    assert (tuple(reply["network"]["input"]), reply["layers"][-1]["shape"]) == (given, output)
    assert reply["parameters"] == parameters


@pytest.mark.parametrize(
    "flattening",
    [
        "x.view(-1, 400)", "x.reshape(x.shape[0], -1)", "x.contiguous().view((x.size(0), 16 * 25))", "x.flatten(1)",
        "x.view(-1, self.features(x))", "nn.Flatten()(x)", "torch.reshape(x, (-1, 400))", "x.view(len(x), -1)",
        "x.view(-1, x.size(1) * x.size(2) * x.size(3))", "x.view(-1, np.prod(x.shape[1:]))",
        "x.view(-1, x.shape[1:].numel())", "x.view(-1, self.fc1.in_features)", "x.view(args.batch_size, -1)",
    ],
)  # fmt: skip
def test_ways_to_flatten(flattening):
    assert read(edited(flattening))[0] == read(TUTORIAL)[0]


@pytest.mark.parametrize(
    "text",
    [
        f"Here it is:\n```bash\npip install torch\n```\n```python\n{SMALL}\n```\nThat’s all.",
        ">>> " + SMALL.replace("\n", "\n... ") + "\n>>> model(x).shape\ntorch.Size([1, 2])",
        "In [3]: " + SMALL.replace("\n", "\n   ...: "),
        "%matplotlib inline\n!pip install torch\n" + SMALL,
        "\t" + SMALL.replace("\n", "\r\n\t"),
        "\ufeff" + SMALL.replace("'same'", "“same”").replace(" ", "\xa0").replace("4, 3", "４，３"),
        "import torch\n    " + SMALL.replace("\n", "\n    "),
        "from torch.nn import Conv2d as C\n" + SMALL.replace("nn.Conv2d", "C"),
        "if __name__ == '__main__':\n  " + SMALL + "\n  if torch.cuda.is_available():\n    model = model.cuda()",
    ],
)
def test_what_surrounds_a_paste(text):
    assert read(text)[0] == read(SMALL)[0]


def test_an_input_that_is_made_but_never_sent_is_read_and_weights_are_not():
    network = "net = nn.Sequential(nn.LazyConv2d(6, 5))\n"
    assert read(network + "X = torch.randn(1, 1, 224, 224)")[0].input == (1, 224, 224)
    assert codes(network + "w = torch.randn(6, 1, 5, 5)") == codes(network)


def test_a_view_and_its_linear_are_one_fault(post):
    reply = post("stack", {"text": edited("x.view(-1, 400)"), "input": [3, 28, 28]})
    wrong = reply["mismatch"]
    assert (wrong["given"], wrong["needed"], reply["layers"][wrong["layer"]]["kind"]) == (400, 256, "affine")
    assert post("stack", {"layers": wrong["mended"], "input": [3, 28, 28]})["mismatch"] is None


def test_a_view_can_be_wrong_alone_and_a_flatten_can_be_missing():
    assert table(read(edited("x.view(-1, 200)"), (3, 32, 32))[0])["mismatch"]["given"] == 200
    assert table(read(edited("x"), (3, 32, 32))[0])["mismatch"]["cause"] == "needs_flat"


def test_nothing_is_assumed_or_left_out_silently():
    assert codes(TUTORIAL) == [("input_guessed", 0)]
    assert codes(TUTORIAL, (3, 32, 32)) == []
    assert codes(KERAS, (3, 9, 9)) == [("input_read", 6)]
    assert codes(KERAS.replace("=input_shape", "=x_train.shape[1:]"), (3, 32, 32)) == [("input_unread", 6)]
    assert codes(KERAS.replace("layers.Flatten()", "layers.RandomFlip()"))[1:] == [
        ("no_effect", 11),
        ("dense_on_maps", 13),
    ]
    assert codes(SMALL + "\n…\nmodel.append(nn.ReLU())", (1, 8, 8)) == [("elided", 5)]
    assert codes(ALEXNET, (3, 224, 224)) == [("order_assumed", 1), ("flatten_assumed", 16)]
    assert codes(edited("x", "self.fc3(x)"), (3, 32, 32)) == [("unused", 15)]
    assert codes(f"{SMALL}\n{SMALL}", (1, 8, 8)) == [("other_network", 1)]


def test_a_printed_average_is_noted_only_where_rounding_up_would_matter():
    text = "Sequential(\n (0): Conv2d(1, 2, 3)\n (1): AvgPool2d(kernel_size=2, stride=2, padding=0)\n)"
    assert (codes(text, (1, 28, 28)), codes(text, (1, 28, 27))) == ([], [("ceil_assumed", 3)])


def test_shared_weights_count_once_and_stay_shared_in_the_code():
    reply = table(read("nn.Sequential(*[nn.Linear(4, 4), nn.ReLU()] * 3)")[0])
    rows = [(row["parameters"], row["repeats"], row["multiplications"]) for row in reply["layers"][1:]]
    assert rows == [(20, None, 16), (0, 1, 16), (0, 1, 16)]
    assert read(reply["pytorch"])[0] == reply["network"]


RESNET = "ResNet(\n (layer1): Sequential(\n  (0): BasicBlock(\n   (conv1): Conv2d(4, 4, kernel_size=(3, 3))\n  )\n )\n)"
REFUSED = [
    (edited("x + self.pool(x)"), "branch", 20),
    (edited("torch.cat([x, x], 1)"), "branch", 20),
    (edited("x\n        x += x"), "branch", 21),
    (edited("x\n        x.add_(x)"), "branch", 21),
    (edited("self.fc3(x), x.tanh()", "self.fc3(x)"), "branch", 23),
    (MOBILE.replace("layers.BatchNormalization()(x)", "layers.Add()([x, x])"), "branch", 7),
    (edited("x.permute(0, 2, 3, 1)"), "unknown_layer", 20),
    (edited("self.missing(x)"), "unknown_layer", 20),
    (edited("torch.flatten(x)"), "setting", 20),
    (edited("x\n        if x.sum() > 0:\n            x = self.pool(x)"), "unknown_layer", 21),
    (edited("x\n        if deep:\n            return x"), "needs_running", 21),
    (edited("nn.Linear(84, len(classes))", "nn.Linear(84, 10)"), "needs_running", 15),
    (edited("nn.MaxPool2d(2, return_indices=True)", "nn.MaxPool2d(2, 2)"), "setting", 11),
    (edited("nn.Conv2d(3, 6, 5, strides=2)", "nn.Conv2d(3, 6, 5)"), "setting", 10),
    (edited("nn.Conv2d(3, 6)", "nn.Conv2d(3, 6, 5)"), "missing_setting", 10),
    (edited("nn.Conv2d(3, 6, 0)", "nn.Conv2d(3, 6, 5)"), "setting", 10),
    (edited("x.view(len(x), -1, 5, 5)"), "needs_running", 20),
    ("Net(\n (a): Sequential(\n  (0): Linear(9, 64)\n  (1): BatchNorm2d(4)\n )\n)", "hidden_forward", 4),
    (SMALL + "\nmodel.head = nn.Linear(2, 2)", "setting", 5),
    ("class A(nn.Module):\n def __init__(self):\n  self.a = nn.ReLU()\n  self.b = Mine()", "unknown_layer", 4),
    (BLOCKS.split("def main")[0], "missing_setting", 6),
    (SMALL + "\nfor n in sizes():\n    model.append(nn.Linear(n, n))", "needs_running", 5),
    (SMALL + "\nwhile more:\n    model.append(nn.ReLU())", "needs_running", 5),
    (SMALL + "\ndef grow(m):\n    m.append(nn.ReLU())\nif more:\n    grow(model)", "needs_running", 7),
    (SMALL + "\nmodel.append(nn.LSTM(2, 2))", "unknown_layer", 5),
    (SMALL + "\nmodel.append(nn.ZeroPad2d(1))", "lone_padding", 5),
    ("model = models.vgg16()\nmodel.classifier = nn.Sequential(nn.Linear(3, 4))", "needs_running", 1),
    ("nn.Sequential(nn.Linear(9**9**9, 4))", "needs_running", 1),
    ("nn.Sequential(*[nn.ReLU()] * 10**12)", "needs_running", 1),
    ("nn.Conv2d(1, 2, 3),\nMyBlock(2),", "unknown_layer", 2),
    (SMALL.replace("nn.Flatten()", "nn.ReLU"), "missing_setting", 3),
    (SMALL.replace("nn.Flatten()", "..."), "unknown_layer", 1),
    (SMALL[:-1], "syntax", 1),
    (RESNET, "hidden_block", 3),
    (LOOSE, "hidden_forward", 5),
    (ALEXNET.replace("ReLU(inplace)", "GLU(dim=1)"), "unknown_layer", 4),
]


@pytest.mark.parametrize(("text", "code", "line"), REFUSED, ids=[f"{code}-{line}" for _, code, line in REFUSED])
def test_refusals_name_their_line(client, text, code, line):
    reply = client.post("/api/stack", json={"text": text})
    error, quote = reply.json["error"], " ".join(text.split("\n")[line - 1].split())
    assert (reply.status_code, error["code"]) == (422, f"stack_{code}")
    assert error["message"].startswith(f"Line {line}, “{quote[:40]}")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "stack_no_network"),
        ("x = 3", "stack_no_network"),
        ("nn.Sequential(*[nn.ReLU()] * 301)", "stack_too_many_layers"),
        ("m = nn.Sequential(nn.ReLU())\nfor i in range(99):\n    m = nn.Sequential(m, m)", "stack_too_many_layers"),
        ("m = nn.Sequential()\nfor i in range(99):\n    m = nn.Sequential(m, m)", "too_involved"),
        ("def f():\n    return f()\nnn.Sequential(f())", "too_involved"),
        ("[0 for a in range(999) for b in range(999) if not [0 for c in range(999)]]", "too_involved"),
        ("1" + "+1" * 40_000, "too_involved"),
        ("nn.Sequential(*[nn.Upsample(scale_factor=64)] * 3)", "stack_too_large"),
    ],
    ids=range(9),
)
def test_everything_is_bounded(client, text, code):
    assert client.post("/api/stack", json={"text": text}).json["error"]["code"] == code


def damaged(text, chance):
    words = re.findall(r"\w+|\s+|.", text)
    spare = [*(word for word in words if word.isalnum()), "None", "-1", "[]", "()", "{}", "1.5", "'a'", "1e999"]
    for place in chance.sample([place for place, word in enumerate(words) if word.isalnum()], chance.randint(1, 3)):
        words[place] = chance.choice(spare)
    return "".join(words)


def test_a_damaged_paste_is_read_or_refused():
    chance, outcomes = random.Random(0), set()
    for text, *_ in [*NETWORKS.values()] * 10:
        try:
            outcomes.add(type(table(read(damaged(text, chance))[0])["network"]))
        except Refusal as refusal:
            outcomes.add(refusal.status)
    assert outcomes == {Stack, 422}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_refusal_and_note_has_its_text(language):
    texts = json.loads((Path(__file__).parents[2] / f"static/i18n/{language}/stack-errors.json").read_text())
    assert {*(f"error.{code}" for code in REASONS), *(f"stack.note.{code}" for code in get_args(NoteCode))} <= {*texts}


def test_a_setting_that_is_changed_afterwards_is_refused_and_freezing_is_not(client):
    text = "conv = nn.Conv2d(1, 4, 3)\nconv.{}\nmodel = nn.Sequential(conv, nn.ReLU())"
    changed, frozen = (
        client.post("/api/stack", json={"text": text.format(line)}) for line in ("stride = 2", "requires_grad = False")
    )
    assert changed.json["error"].items() >= {"code": "stack_setting", "line": 2}.items()
    assert frozen.json["parameters"] == 40


@pytest.mark.parametrize("settings", [{"filters": 10**9}, {"filters": 1, "stride": [2, 2]}])
def test_counts_too_large_to_be_exact_are_refused(client, settings):
    layers = [{"kind": "conv", "size": [3, 3], "pad": "same", **settings}] * 70
    assert client.post("/api/stack", json={"layers": layers}).json["error"]["code"] == "stack_uncountable"
