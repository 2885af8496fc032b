"""What falls due, and the messages that the bot posts and edits by itself."""
