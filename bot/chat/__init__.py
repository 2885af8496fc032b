"""How anything reaches Discord: routing, admission, delivery, the outbox, and the parts that screens share."""
