"""LaTeX between dollar signs, typeset as MathML when the site is built.

This is the Markdown extension. `publishing/maths.py` adds its stylesheet and font to a site.
"""

from livecells.mathml.extension import FormulaError, MathMLExtension

makeExtension = MathMLExtension  # the name that Python-Markdown looks for

__all__ = ["FormulaError", "MathMLExtension"]
