"""Reads the student's name and ID from the names that Canvas gives to the files in its download."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

# Matches the number that Canvas gives every upload, then the file's original name. A year, or a
# number that is short or begins with 0, is not matched: the student more likely typed it.
UPLOAD = r"(?!20\d\d_)(?P<upload>[1-9]\d{2,})_.+"
# Matches the end of a file name from Canvas. If the student submitted text or a link instead of a
# file, Canvas uses a fixed name with no upload number.
ENDING = rf"_(?:{UPLOAD}|text\.html|link\.html)"
# Matches a file name from anonymous grading, such as `LATE_anon_k3Fx9_90210_parlor.zip`.
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+){ENDING}")
# Matches the name of a file uploaded in a quiz: `lovelace_ada1815_question_77_90210_parlor.zip`.
QUIZ = re.compile(rf"(?P<name>\D+)(?P<late>)(?P<id>[1-9]\d*)_question_\d+_{UPLOAD}")
# Matches all that follows the student's name in `lovelaceada_LATE_1815_90210_parlor.zip`.
AFTER_NAME = re.compile(rf"(?<!_LATE)_(?P<late>LATE_)?(?P<id>[1-9]\d*){ENDING}")


class Reading(NamedTuple):
    name: str
    id: str
    is_late: bool
    upload: str | None


def read_all(file_names: list[str]) -> dict[str, Reading]:
    """Parses each file name from Canvas, and leaves out any whose student ID is ambiguous.

    A file name can have two readings, since the student's name may end in a number, as in
    `team_3_1815_90210_parlor.zip`, and the name of the uploaded file may begin with one.
    """
    readings = {file_name: readings_of(file_name) for file_name in file_names}
    known = {(only[0].name, only[0].id) for only in readings.values() if len(only) == 1}
    uploads = Counter(reading.upload for possible in readings.values() for reading in possible)

    def evidence(reading: Reading) -> tuple[bool, bool, bool]:
        """Scores one way of parsing a file name, as a tuple with the strongest evidence first."""
        has_other_file = (reading.name, reading.id) in known
        has_id_of_usual_length = len(reading.id) >= 3
        has_own_upload_number = uploads[reading.upload] == 1
        return has_other_file, has_id_of_usual_length, has_own_upload_number

    certain = {}
    for file_name, possible in readings.items():
        best = [each for each in possible if evidence(each) == max(map(evidence, possible))]
        if len(best) == 1:
            certain[file_name] = best[0]
    return certain


def readings_of(file_name: str) -> list[Reading]:
    if found := ANONYMOUS.fullmatch(file_name) or QUIZ.fullmatch(file_name):
        return [Reading(found["name"], found["id"], bool(found["late"]), found["upload"])]
    readings = []
    for end in range(1, len(file_name)):
        name, found = file_name[:end], AFTER_NAME.fullmatch(file_name, end)
        # Reject a student name that cannot be real. Canvas never puts a number between underscores
        # in one, and digits before `_question` mean a quiz upload whose ID could not be split off.
        if found and not re.search(r"_\d+_|\d_question", name):
            readings.append(Reading(name, found["id"], bool(found["late"]), found["upload"]))
    return readings
