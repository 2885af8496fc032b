"""Goes once its two importers take `WIDTH` from `render.sprites`."""

WIDTH = 660
