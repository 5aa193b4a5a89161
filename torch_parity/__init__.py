"""Conformance suite between PyTorch's Python frontend and libtorch.

The public interface is the command line, the pytest options and the file formats. Every module in
this package is private.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
