import pytest

pytest.register_assert_rewrite(
    "pictures.checks", "pictures.media", "pictures.reading", "pictures.views"
)
