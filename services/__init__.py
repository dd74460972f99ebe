"""Use cases: apply a rule, say what to store and what changed."""
