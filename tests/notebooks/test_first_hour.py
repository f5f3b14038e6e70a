"""What `.ci/windows` and the GitHub workflow run, on this system."""

from tests.first_hour import first_hour


def test_a_students_first_hour(stand_in):
    first_hour(stand_in)
