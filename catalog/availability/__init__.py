"""Regions, and where systems can be had."""
