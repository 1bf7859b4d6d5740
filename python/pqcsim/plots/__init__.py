"""Figures for papers: legible in greyscale and at the width of a column."""
