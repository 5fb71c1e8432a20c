"""The course as static pages, on which it can be done with nothing installed and no network."""

from .site import ExportError, export_course

__all__ = ["ExportError", "export_course"]
