"""The daily challenge: one deal a date for everyone, and one attempt each."""
