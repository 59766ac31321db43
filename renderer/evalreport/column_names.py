"""What a column's name suggests that it holds, by the lists in config/identifiers.yaml."""

import re
from collections.abc import Iterable
from functools import cache

from evalreport.settings import setting

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LONGEST_NAME = 200


def names_a_person(heading: str) -> bool:
    """Whatever the column's values."""
    return not _endings(heading).isdisjoint(_marked("people") | _marked("names") | _listed("identifiers", "names"))


def could_name_a_case(heading: str) -> bool:
    """If the column has many different values."""
    file, _, own = heading.rpartition(".")
    # A joined file's bare `id` may name a site or a reader.
    alone = _listed("identifiers", "alone") - (_listed("identifiers", "markers") if file else frozenset())
    return max(_endings(own), key=len, default="") in alone or not _endings(heading).isdisjoint(_marked("visits"))


def names_a_stay(heading: str) -> bool:
    return not _endings(heading).isdisjoint(_marked("stays") | _listed("identifiers", "stays"))


def ends_in_one_of(heading: str, training_list: str) -> bool:
    return not _endings(heading).isdisjoint(_listed("training", training_list))


def could_mark_training(heading: str) -> bool:
    return any(ends_in_one_of(heading, names) for names in ("columns", "flags", "held_out_flags"))


def could_be_an_identifier(heading: str) -> bool:
    return names_a_person(heading) or could_name_a_case(heading)


def is_likely_an_identifier(heading: str, different_values: int) -> bool:
    has_many: bool = different_values >= setting("identifiers")["identifiers"]["many"]
    return names_a_person(heading) or (could_name_a_case(heading) and has_many)


def could_be_a_sign(heading: str) -> bool:
    return could_be_an_identifier(heading) or could_mark_training(heading)


@cache
def _endings(heading: str) -> frozenset[str]:
    """Each run of words that ends the name, written as one: `src_PatientID` gives id, patientid and srcpatientid."""
    words = [word.lower() for word in _WORD.findall(heading[:_LONGEST_NAME].replace("#", " no"))]
    found = _runs(words)
    while len(words) > 1 and (words[-1] in _listed("identifiers", "endings") or words[-1] in ("1", "2")):
        words.pop()
        found |= _runs(words) if len(words) > 1 or words[0] in _listed("identifiers", "names") else frozenset()
    return found


def _runs(words: list[str]) -> frozenset[str]:
    return frozenset("".join(words[start:]) for start in range(len(words)))


@cache
def _listed(section: str, name: str) -> frozenset[str]:
    return _squashed(setting("identifiers")[section][name])


@cache
def _marked(name: str) -> frozenset[str]:
    things, markers = _listed("identifiers", name), _listed("identifiers", "markers")
    return frozenset({thing + marker for thing in things for marker in markers} | {f"id{thing}" for thing in things})


def _squashed(names: Iterable[str]) -> frozenset[str]:
    return frozenset(name.replace("_", "") for name in names)
