"""Draws ratios as bars on a logarithmic scale."""

import math
from html import escape

LEFT, DECADE, ROW, TOP = 400, 110, 18, 44


def chart(ratios: dict[str, float]) -> str:
    def x(ratio: float) -> float:
        return LEFT + DECADE * (1 + math.log10(min(max(ratio, 0.1), 3000)))

    height = TOP + ROW * len(ratios) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="960" height="{height}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LEFT}" y="16">The best peer\'s figure over objro\'s: right is better</text>',
    ]
    for mark in (0.1, 1, 10, 100, 1000):
        parts.append(f'<path d="M{x(mark):.0f} {TOP - 4}V{height - 8}" stroke="#ccc"/>')
        parts.append(f'<text x="{x(mark):.0f}" y="36" text-anchor="middle">{mark:g}×</text>')
    for row, (name, ratio) in enumerate(ratios.items()):
        y, (start, end) = TOP + ROW * row, sorted((x(1), x(ratio)))
        colour = "#2a6fb0" if ratio >= 1 else "#c8551b"
        label = f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}"
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 11}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{start:.0f}" y="{y}" width="{end - start:.0f}" height="13" fill="{colour}"/>',
            f'<text x="{end + 4:.0f}" y="{y + 11}">{label}×</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
