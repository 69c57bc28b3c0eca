"""Printed tables: of models and their figures, of coefficients, or of the rows of the data."""
