"""The brief's language: its sentences, from gettext catalogues, and its numbers, dates and lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_decimal

from evalreport.documents.tree import Text, plain
from evalreport.errors import SpecError
from evalreport.value_class import value_class

OURS = Path(__file__).parent / "languages"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ENGLISH = Locale("en", "GB")
_LARGEST_CATALOGUE = 1_000_000  # bytes


@value_class
class Translation:
    forms: Sequence[str]
    form_for: Callable[[int], int]
    machine_made: bool


class Language:
    """One page's language. It notes whose translations the page has used, so that the page can say."""

    def __init__(self, locale: Locale, translations: dict[str, Translation], *, users_own: bool = False) -> None:
        self._locale, self._translations = locale, translations
        self.tag = str(locale).replace("_", "-")
        self.users_own = users_own
        self.used_machine_translation = False

    def say(self, sentence: str, **values: str) -> str:
        return plain(self.set(sentence, **values))

    def set(self, sentence: str, **values: Text) -> Text:
        """As `say`, with values that are more than plain text."""
        forms = self._translated(sentence)
        return _filled(forms.forms[0] if forms else sentence, values)

    def counting(self, one: str, several: str, number: int, **values: Text) -> Text:
        """A sentence in the form that `number` takes. `{count}` is that number, unless it is given."""
        forms = self._translated(one)
        sentence = forms.forms[forms.form_for(number)] if forms else one if number == 1 else several
        return _filled(sentence, {"count": self.number(number), **values})

    def _translated(self, sentence: str) -> Translation | None:
        found = self._translations.get(sentence)
        self.used_machine_translation |= bool(found and found.machine_made)
        return found

    def number(self, number: float, digits: int = 12) -> str:
        text = format_decimal(Decimal(f"{number:.{digits}g}"), locale=self._locale, decimal_quantization=False)
        return _in_our_font(text).replace("-", "−")

    def day(self, day: date) -> str:
        return _in_our_font(format_date(day, "long", self._locale))

    def day_and_month(self, day: date) -> str:
        return _in_our_font(format_skeleton("MMMMd", day, locale=self._locale))

    def listed(self, items: Iterable[str], at_most: int | None = None) -> str:
        names = list(items)
        if at_most is not None and len(names) > at_most:
            names[at_most:] = [plain(self.counting("{count} more", "{count} more", len(names) - at_most))]
        return format_list(names, locale=self._locale)


def later(sentence: str) -> str:
    """Marks a sentence for the catalogues, where it is declared before it is said."""
    return sentence


def language_of(language: str | Path) -> Language:
    """One of ours by its code, or a user's: a .po file, or a folder of them, over ours for the same language."""
    if isinstance(language, str):
        return Language(_ENGLISH if language == "en" else Locale(language), _ours(language))
    files = sorted(language.glob("*.po")) if language.is_dir() else [language]
    catalogues = [(file, _read(file)) for file in files]
    locales = {catalogue.locale for _, catalogue in catalogues}
    if len(locales) != 1 or not (locale := locales.pop()):
        raise SpecError(
            f"output.language: {language.name} must be a .po file, or a folder of them, with one known language. "
            'Name it in each header, such as "Language: it\\n".'
        )
    theirs = {key: found for file, each in catalogues for key, found in _translations(file, each, machine_made=False)}
    return Language(locale, _ours(locale.language) | theirs, users_own=True)


@cache
def _ours(code: str) -> dict[str, Translation]:
    files = sorted((OURS / code).glob("*.po"))
    return {key: found for file in files for key, found in _translations(file, _read(file), machine_made=True)}


def _read(file: Path) -> Catalog:
    try:
        if file.stat().st_size > _LARGEST_CATALOGUE:
            raise ValueError("it is larger than 1 MB")
        return read_po(file.read_text(encoding="utf-8-sig").splitlines(), abort_invalid=True)
    except (OSError, ValueError, LookupError, PoFileError, UnknownLocaleError) as error:
        cause = "it is not UTF-8" if isinstance(error, UnicodeError) else getattr(error, "strerror", None) or error
        raise SpecError(
            f"output.language: cannot read {file.name}: {cause}. Give a .po file's path from the spec's folder."
        ) from None


def _translations(file: Path, catalogue: Catalog, *, machine_made: bool) -> Iterator[tuple[str, Translation]]:
    """Those that are finished. One that drops a figure, or asks for one that there is not, is refused."""
    try:
        form_for = c2py(catalogue.plural_expr)
        if any(form_for(number) >= catalogue.num_plurals for number in range(200)):
            raise ValueError
    except (ValueError, ArithmeticError):
        raise SpecError(f"output.language: {file.name}: its header's Plural-Forms is not a valid rule.") from None
    for message in catalogue:
        english, forms = (
            [text] if isinstance(text, str) else list(text or ()) for text in (message.id, message.string)
        )
        if not (message.id and forms and all(forms)) or message.fuzzy:
            continue
        names = [set(PLACEHOLDER.findall(text)) for text in english]
        allowed = set.union(*names)
        for index, form in enumerate(forms):
            needed = names[-1 if index == len(forms) - 1 else 0]
            if not needed <= set(PLACEHOLDER.findall(form)) <= allowed:
                wanted = ", ".join(f"{{{name}}}" for name in sorted(needed)) or "none"
                raise SpecError(
                    f"output.language: {file.name}:{message.lineno}: a translation must keep the English sentence's "
                    f"placeholders, which are: {wanted}."
                )
        yield english[0], Translation(forms, form_for if message.pluralizable else lambda _: 0, machine_made)


def _filled(sentence: str, values: dict[str, Text] | dict[str, str]) -> Text:
    """Unlike `str.format`, this lets a catalogue reach nothing but the values."""
    parts = PLACEHOLDER.split(sentence)
    return [values.get(part, f"{{{part}}}") if index % 2 else part for index, part in enumerate(parts)]


def _in_our_font(text: str) -> str:
    return text.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")
