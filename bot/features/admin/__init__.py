"""What a server's admins set, and the bot's welcome."""
