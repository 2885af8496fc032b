"""How any interaction is answered: routing, context, admission and delivery."""
