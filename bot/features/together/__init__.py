"""One board that a whole channel plays, with a vote on every card."""
