"""From a spreadsheet to a Dataset. loading.py has the steps in order."""

from .errors import TableError
from .files import example_file
from .loading import LoadedTable, load_table
from .upload import Upload

__all__ = ["LoadedTable", "TableError", "Upload", "example_file", "load_table"]
