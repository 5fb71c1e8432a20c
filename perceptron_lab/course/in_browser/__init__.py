"""The Python behind an exported page, in place of a Jupyter kernel. It has numpy alone."""
