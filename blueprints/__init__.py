"""Routes and sockets. They hold no rules: a request goes to a service, and its view to a template."""
