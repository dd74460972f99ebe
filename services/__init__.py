"""What the loop runs: each service joins the pure rules to the store, and publishes views."""
