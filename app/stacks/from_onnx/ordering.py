"""The nodes that lead to a model's scores, each after those that feed it."""

from graphlib import TopologicalSorter

from .node import Node, blaming
from .parsing import Graph
from .refusals import refusal

LABELLING = "ArgMax", "TopK", "ZipMap"  # what follows these only names the winner


def steps_in(graph: Graph) -> list[Node]:
    makers = {node.output: node for node in graph.nodes if node.output}
    with blaming("graph"):
        order = list(TopologicalSorter({name: node.inputs for name, node in makers.items()}).static_order())
    scores: dict[str, str] = {}  # for each tensor that is a label, the scores that it comes from
    for node in (makers[name] for name in order if name in makers):
        labels = [scores[name] for name in node.inputs if name in scores]
        if labels or (node.operator in LABELLING and node.inputs):
            scores[node.output] = (labels or node.inputs)[0]
    ends = {without_copies(scores.get(name, name), makers) for name in set(graph.outputs)}
    needed = set([name for name in order if name in ends][-1:])
    for name in reversed(order):
        if name in needed and name in makers:
            needed.update(makers[name].inputs)
    # Other outputs may be stops along the way, but not the ends of other ways.
    if strays := [
        node
        for node in graph.nodes
        if node.output in ends and node.output not in needed and node.operator != "Constant"
    ]:
        raise refusal("model_branches", name=strays[0].name)
    return [makers[name] for name in order if name in needed and name in makers]


def without_copies(name: str, makers: dict[str, Node]) -> str:
    while name in makers and makers[name].operator == "Identity" and makers[name].inputs:
        name = makers[name].inputs[0]
    return name
