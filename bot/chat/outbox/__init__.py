"""The posts, edits and DMs that the bot makes by itself."""
