"""create_app(): builds the parts and wires them."""
