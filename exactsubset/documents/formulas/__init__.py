"""From a formula in TeX to the claims language. What is not understood is refused, not guessed."""
