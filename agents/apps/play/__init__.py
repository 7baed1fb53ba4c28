"""`ninelives play`: the local server, and the page under `data`."""
