"""Results for people to read: tables, charts, CSV files, intervals and progress bars."""
