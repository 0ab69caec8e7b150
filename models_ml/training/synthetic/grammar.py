"""A small random grammar whose output knows its own labels.

A rule is a line `name:` and then one indented alternative a line, perhaps led by a weight such as `3* `.
Within an alternative:

    ⟦a¦b¦⟧        one of these, at random
    $name         another rule, or a value that Python supplies; `⟦$name⟧` where letters follow
    $$name        the same, but chosen once for the whole reference
    {label=...}   a field; `{a|b=...}` admits either label, and `{label}` is short for `{label=$label}`
    ␣             a space, where a plain one would not show
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from random import Random

# A stretch of text and its label; the label of a delimiter is empty.
Part = tuple[str, str]
Node = Callable[[Random, dict[str, list[Part]]], list[Part]]
Values = Mapping[str, Callable[[Random], str]]

_TOKEN = re.compile(r"\$\$?[a-z_]+|\{[a-z_|]+[=}]|[⟦¦⟧}]|[^$⟦¦⟧{}]+")
_WEIGHT = re.compile(r"(?:([\d.]+)\* )?(.*)")


class Grammar:
    def __init__(self, path: Path, values: Values) -> None:
        self._values = values
        self._rules: dict[str, Node] = {}
        text = re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8"))
        for name, body in re.findall(r"(?m)^([a-z_]+):\n((?: {4}.*\n)+)", text):
            rows = [_WEIGHT.findall(line[4:])[0] for line in body.splitlines()]
            nodes = [self._sequence(iter(_TOKEN.findall(source)))[0] for _, source in rows]
            self._rules[name] = _choice(nodes, [float(weight or 1) for weight, _ in rows])

    def expand(self, rule: str, random: Random) -> list[Part]:
        return self._rules[rule](random, {})

    def _sequence(self, tokens: Iterator[str]) -> tuple[Node, str]:
        """Read up to the token that ends this sequence, and return that token too."""
        nodes: list[Node] = []
        for token in tokens:
            if token in ("¦", "⟧", "}"):
                break
            nodes.append(self._node(token, tokens))
        else:
            token = ""
        return lambda random, fixed: [part for node in nodes for part in node(random, fixed)], token

    def _node(self, token: str, tokens: Iterator[str]) -> Node:
        if token == "⟦":
            options, end = [], "¦"
            while end == "¦":
                option, end = self._sequence(tokens)
                options.append(option)
            return _choice(options, [1] * len(options))
        if token[0] == "{":
            label = token[1:-1]
            inner = self._sequence(tokens)[0] if token[-1] == "=" else self._named(label)
            return lambda random, fixed: [("".join(text for text, _ in inner(random, fixed)), label)]
        if token[:2] == "$$":
            once = self._named(token[2:])
            return lambda random, fixed: fixed.setdefault(token, once(random, fixed))
        if token[0] == "$":
            return self._named(token[1:])
        return lambda random, fixed: [(token.replace("␣", " "), "")]

    def _named(self, name: str) -> Node:
        if name in self._values:
            return lambda random, fixed: [(self._values[name](random), "")]
        return lambda random, fixed: self._rules[name](random, fixed)


def _choice(nodes: list[Node], weights: list[float]) -> Node:
    totals = list(accumulate(weights))
    return lambda random, fixed: random.choices(nodes, cum_weights=totals)[0](random, fixed)
