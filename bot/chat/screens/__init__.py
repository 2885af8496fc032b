"""What the screens of all features are made of. Nothing here reads the database."""
