"""Panels describe a picture as marks; two painters turn marks into pixels or vectors."""
