"""The rules of pay. They use integers, decimals and fractions, and never a float."""
