"""Tanoji: convolution and Affine layers, explained one window at a time."""
