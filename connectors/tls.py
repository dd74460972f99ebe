"""The certificates, loaded once: doing it for each request would be slow."""

from functools import cache

import httpx

tls_context = cache(httpx.create_ssl_context)
