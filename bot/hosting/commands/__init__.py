"""What each command of `foursquare` does."""
