"""Still pictures of cards and tables. They take card codes and counts, and know no rules."""

from .scenes import Picture, row_picture, table_picture

__all__ = ["Picture", "row_picture", "table_picture"]
