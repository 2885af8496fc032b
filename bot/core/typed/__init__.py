"""Reading dates, times and time zones as people type them."""
