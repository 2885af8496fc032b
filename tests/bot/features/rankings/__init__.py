import pytest

pytest.register_assert_rewrite("tests.bot.features.rankings.random_history")
