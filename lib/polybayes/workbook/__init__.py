"""What a homework script calls to present its work.

Run by itself or cell by cell, a script prints its answers and shows its figures. Under
``polybayes run`` the same calls build a README.md with the figures beside it.
"""

from polybayes.workbook.report import data_file, literal, own_data, say, show, table

__all__ = ["data_file", "literal", "own_data", "say", "show", "table"]
