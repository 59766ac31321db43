from dataclasses import dataclass, field, replace
from itertools import product

from evalreport.value_class import value_class


def declared(decorator):
    @decorator
    class Login:
        name: str
        password: str = field(repr=False)
        tries: int = field(default=0, compare=False)

    @decorator
    class Timed(Login):
        hour: int = 9

    first = Login("a", "secret")
    return [
        first,
        Login("a", "secret", 2),
        replace(first, password=""),
        Timed("a", "secret"),
        Timed("a", "secret", 0, 1),
    ]


def test_it_compares_hashes_and_prints_as_a_frozen_dataclass_does():
    def behaviour(values):
        equal = [one == other for one, other in product([*values, ("a", "secret")], repeat=2)]
        return equal, len(set(values)), list(map(repr, values))

    assert behaviour(declared(value_class)) == behaviour(declared(dataclass(frozen=True)))
