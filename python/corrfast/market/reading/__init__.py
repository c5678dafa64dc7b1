"""The steps from a file to a table of returns; `market.prices` puts them in order."""
