"""The machinery that every game runs on. It knows none of them."""
