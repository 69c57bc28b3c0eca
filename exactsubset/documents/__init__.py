"""Documents as claims: Markdown, LaTeX, plain text and notebooks.

`formats` finds the pieces of a file, `formulas` puts each formula in the claims language, and
`checking` has the one evaluator judge it. Nothing is imported here, as `suffixes` must stay cheap.
"""
