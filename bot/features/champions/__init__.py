"""The winners of weeks, months and seasons, and their role."""
