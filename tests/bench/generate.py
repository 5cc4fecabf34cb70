"""Writes the benchmark's libraries as Objective-C source."""

import random
from pathlib import Path

HEAD = '#include "bench.h"\n'
SHARED_NAMES = 1500


def one_class(name: str, parent: str, methods: dict[str, str], ivars: str = "") -> str:
    declared = "".join(f"- (long){selector};\n" for selector in methods)
    defined = "".join(f"- (long){name} {{ return {body}; }}\n" for name, body in methods.items())
    return (
        f"@interface {name} : {parent} {{ {ivars} }}\n{declared}@end\n"
        f"@implementation {name}\n{defined}@end\n"
    )


def classes(first: int, count: int, method_pairs: int) -> str:
    """C<first> and on. Half inherit from an earlier one, and half of the selectors are shared."""
    dice = random.Random(first)
    text = HEAD
    for n in range(first, first + count):
        parent = f"C{dice.randrange(first, n)}" if n > first and dice.random() < 0.5 else "Root"
        shared = [f"shared{k}" for k in dice.sample(range(SHARED_NAMES), method_pairs)]
        own = [f"own{k}_{n}" for k in range(method_pairs)]
        methods = {name: f"a{n} + b{n}" for name in own + shared}
        methods["work"] = f"{n} + [self {own[0]}] + [self {shared[0]}] + [self {own[-1]}]"
        text += one_class(f"C{n}", parent, methods, f"long a{n}; int b{n};")
    return text


def shapes() -> str:
    """A hierarchy 100 deep, and a class of 5,000 methods."""
    text = HEAD + one_class("Wide", "Root", {f"wide{n}": str(n) for n in range(5000)})
    for n in range(100):
        methods = {f"level{n}": str(n), "work": "[super work] + 1" if n else "1"}
        text += one_class(f"Deep{n}", f"Deep{n - 1}" if n else "Root", methods)
    return text


def plugin(n: int) -> str:
    category = f"@implementation C0 (From{n})\n- (long)from{n} {{ return {n}; }}\n@end\n"
    return classes(n * 10, 10, 2) + (f"@interface C0 : Root\n@end\n{category}" if n else "")


def write(folder: Path, stem: str, texts: list[str]) -> list[Path]:
    paths = [folder / f"{stem}{n}.m" for n in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_text(text)
    return paths
