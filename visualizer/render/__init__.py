"""Panels describe a picture as marks; painters turn marks into pixels or vectors."""
