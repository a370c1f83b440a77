"""Helpers that the tests of several areas share."""

import pytest

pytest.register_assert_rewrite("tests.support.analysis")
