"""`data.database` as a URL to connect to, and what of it must stay out of messages."""

import os
import re
from dataclasses import field

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from evalreport.errors import SpecError
from evalreport.spec.paths import VARIABLE, expand
from evalreport.spec.public import HIDDEN
from evalreport.value_class import value_class

PARTS = re.compile(
    r"(?P<user>[^/]*://[^:/]*?)(?P<password>:[^@]*(?=@))?(?P<host>(?:@[^/?]*|:[^/?]*)?)(?P<rest>[/?].*|)"
)
IP_ADDRESS = re.compile(r"\b\d+(?:\.\d+){3}\b|(?<=[(\"'])[0-9a-f]*(?::[0-9a-f]*){2,}(?=[)\"'])")
EXAMPLE = "postgresql://reader:${DB_PASSWORD}@host:5432/name or sqlite:///scores.db"


@value_class
class Address:
    url: URL = field(repr=False)
    typed: str = field(repr=False)

    def conceal(self, message: str) -> str:
        """A driver's message, without the password, the URL's options or anything that came from a variable."""
        url = self.url
        options = [value for values in url.normalized_query.values() for value in values]
        # An option may be a whole connection string, as odbc_connect is.
        options += [part.strip("{}'\"") for value in options for part in re.findall(r"=\s*([^;]+)", value)]
        places = [url.username, url.host, url.port, url.database]
        untyped = [str(part) for part in places if part and str(part) not in VARIABLE.sub("", self.typed)]
        stand_ins = dict.fromkeys([*untyped, *options, url.password or ""], HIDDEN)
        stand_ins |= {os.environ[variable[1]]: variable[0] for variable in VARIABLE.finditer(self.typed)}
        if url.host in untyped:
            message = IP_ADDRESS.sub(HIDDEN, message)
        secrets = sorted(filter(None, stand_ins), key=len, reverse=True)
        if not secrets:
            return message
        return re.sub("|".join(map(_pattern, secrets)), lambda found: stand_ins[found[0]], message)


def parse_address(typed: str) -> Address:
    try:
        url = _expanded_url(typed.strip())
    except (ArgumentError, ValueError):
        raise SpecError(f"data.database is not a database URL. Write it like {EXAMPLE}.") from None
    if url.password is not None and "@" in (url.host or "") + (url.database or ""):
        raise SpecError(
            "data.database has more than one @, so it is unclear where the password ends. "
            "Write an @ in a password as %40, or give the password as ${DB_PASSWORD}."
        )
    return Address(url.set(drivername="postgresql") if url.drivername == "postgres" else url, typed)


def _expanded_url(typed: str) -> URL:
    """A password, name or option is expanded after parsing, so that its value needs no percent-encoding."""
    parts = PARTS.fullmatch(typed)
    if parts is None:
        return make_url(expand(typed))
    url = make_url(expand(parts["user"]) + (parts["password"] or "") + expand(parts["host"]) + parts["rest"])
    return url.set(
        password=url.password and expand(url.password),
        database=url.database and expand(url.database),
    ).update_query_pairs([(name, expand(value)) for name, values in url.normalized_query.items() for value in values])


def _pattern(secret: str) -> str:
    """A short value is hidden only as a whole word: hiding every "e" would spell it out."""
    return re.escape(secret) if len(secret) > 5 else rf"(?<!\w){re.escape(secret)}(?!\w)"
