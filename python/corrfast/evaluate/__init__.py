"""Stylized facts, profiles and comparisons."""
