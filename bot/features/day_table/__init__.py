"""The day's table: a public message with a server's results of the daily."""
