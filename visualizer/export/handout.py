"""The table of steps as Markdown or LaTeX. It holds none of the user's own words."""

import re

Rows = list[list[str]]  # the headings first

ROWS_ON_A_PAGE = 40
LATEX = {
    **{sign: f"\\{sign}" for sign in "%&#_${}"},
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "−": "$-$",
    "…": r"\ldots{}",
    "ŷ": r"$\hat{y}$",
}
MARKDOWN = str.maketrans({sign: f"\\{sign}" for sign in "\\|*_[`"} | {"<": "&lt;"})
LETTER = re.compile(r"(?<!\S)[xyzwb](?![^\s,])")  # one that stands for a number or a vector
# LaTeX sets \@nodocument to \relax once a document has begun.
EITHER_WAY = r"""% Compile this file as it is, or \input it into a document{needs}.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\afterSteps{{}}\else
  \documentclass{{article}}\usepackage{{longtable}}
  \usepackage[margin=15mm,paperwidth={width}mm,paperheight=297mm]{{geometry}}
  \def\afterSteps{{\end{{document}}}}\begin{{document}}
\fi
"""
A4, MARGINS, CHARACTER, COLUMN_GAP = 210, 36, 1.8, 4.3  # millimetres


def aligned(rows: Rows) -> Rows:
    """Padded, so that the source reads as a table too."""
    widths = [max(2, *map(len, column)) for column in zip(*rows, strict=True)]
    return [list(map(str.rjust, row, widths)) for row in rows]


def markdown(rows: Rows) -> str:
    headings, *body = aligned([[cell.translate(MARKDOWN) for cell in row] for row in rows])
    rule = ["-" * (len(heading) - 1) + ":" for heading in headings]
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *body))


def latex(rows: Rows) -> str:
    long = len(rows) > ROWS_ON_A_PAGE
    kind = "longtable" if long else "tabular"
    escaped = [[in_latex(cell) for cell in row] for row in rows]
    headings, *body = (" & ".join(row) + r" \\" for row in aligned(escaped))
    lines = [
        rf"\begin{{{kind}}}{{{'r' * len(rows[0])}}}",
        r"\hline",
        headings,
        r"\hline\endhead" if long else r"\hline",
        *body,
        r"\hline",
        rf"\end{{{kind}}}",
        r"\afterSteps",
    ]
    needs = r" that has \usepackage{longtable}" if long else ""
    width = MARGINS + sum(CHARACTER * len(cell) + COLUMN_GAP for cell in aligned(rows)[0])
    return EITHER_WAY.format(needs=needs, width=max(A4, round(width))) + "\n".join(lines) + "\n"


def in_latex(text: str) -> str:
    return LETTER.sub(r"$\g<0>$", text.translate(str.maketrans(LATEX)))
