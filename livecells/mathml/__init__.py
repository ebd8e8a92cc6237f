"""LaTeX between dollar signs, typeset as MathML when the site is built.

`livecells.mathml` is a Markdown extension. The `livecells-mathml` MkDocs plugin turns it on,
and adds its stylesheet and a maths font to the site.
"""

from livecells.mathml.extension import FormulaError, MathMLExtension

makeExtension = MathMLExtension  # the name that Python-Markdown looks for

__all__ = ["FormulaError", "MathMLExtension"]
