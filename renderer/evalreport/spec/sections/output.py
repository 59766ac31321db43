"""What is written."""

import re
from typing import Literal, get_args

from pydantic import Field, field_validator

from evalreport.spec.section import Section
from evalreport.spec.values import Choice, Colour, DocumentName, FixedPath, Several, Switch, Text

Format = Literal["json", "html", "pdf", "docx", "md"]
FORMATS: tuple[Format, ...] = get_args(Format)
Checklist = Literal["overview", "stard", "stard_ai", "tripod_ai", "fda", "none"]
LANGUAGES = ("en", "de", "es", "fr")


class ClassNames(Section):
    """What the pages call the two classes, where the data only says 1 and 0."""

    positive: Text | None = Field(default=None, description="The positive cases, in the plural: readmissions.")
    negative: Text | None = Field(default=None, description="The negative cases, in the plural.")


class Output(Section):
    """What is written, where, and in what style."""

    dir: FixedPath = Field(default="out", description="The output folder.")
    documents: Several[DocumentName] = Field(
        default=("validation",), description="validation, brief, or one of your own in `templates`."
    )
    formats: Several[Choice[Format]] = Field(default=("json", "html", "pdf"), description="The files to write.")
    archive: Switch = Field(
        default=False, description="Write each as-of date to its own folder, and keep an index of them."
    )
    paper: Choice[Literal["A4", "Letter"]] = Field(default="A4", description="The PDF's page size.")
    unit: Text = Field(default="cases", description="What is counted, in the plural: patients, scans.")
    names: ClassNames = Field(default_factory=ClassNames, description="What the pages call the two classes.")
    language: FixedPath = Field(default="en", description="The brief's: en, de, es, fr, or the path of a catalogue.")
    checklist: Choice[Checklist] = Field(
        default="overview", description="The guideline whose items the report lists one by one, or none."
    )
    logo: FixedPath | None = Field(default=None, description="An image for the head of each document.")
    accent: Colour | None = Field(default=None, description="The accent colour, in quotes: '#0b5c7a'.")
    word_template: FixedPath | None = Field(
        default=None, description="A Word file whose styles and header the `docx` format takes."
    )
    organisation: Text | None = Field(default=None, description="The name of who issues the report.")
    templates: FixedPath | None = Field(
        default=None, description="A folder of templates, searched before the packaged ones."
    )

    @field_validator("language")
    @classmethod
    def _is_ours_or_a_path(cls, language: str) -> str:
        code = language.lower()
        if code in LANGUAGES:
            return code
        if re.fullmatch(r"[^\W\d_]+|[a-z]{2}[-_][a-z]{2}", code):
            raise ValueError(
                f"there is no language {language!r}. Choose en, de, es or fr, or give the path of your own catalogue, "
                f"such as ./{language} or {language}.po"
            )
        return language
