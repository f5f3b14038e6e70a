"""The proxy: it sits between a Jupyter front end and evcxr, and filters their messages."""
