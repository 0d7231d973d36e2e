"""Solving a textbook problem for whatever it leaves out."""
