"""Our kernel: it stands between a front end and evcxr, and passes messages through filters."""
