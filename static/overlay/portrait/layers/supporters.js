// Its template draws all of it.
