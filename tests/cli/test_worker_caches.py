from xml.etree.ElementTree import tostring

import pyphen
import pytest
import tinyhtml5
from hypothesis import given
from hypothesis import strategies as st
from tinyhtml5 import inputstream

from evalreport.cli import worker_caches

PIECES = ["<p ", "<svg>", "<style>", "<!--", "-->", "<![CDATA[", "]]>", "&amp;", "id=", *"<>\"'^-]\\ \n\t\0aZé"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_a_page_is_parsed_the_same_with_them(page):
    unaided = tostring(tinyhtml5.parse(page))
    with pytest.MonkeyPatch.context() as restoring:
        restoring.setattr(inputstream, "characters_until_regex", {})
        restoring.setattr(pyphen, "language_fallback", pyphen.language_fallback)
        worker_caches.install()
        assert tostring(tinyhtml5.parse(page)) == unaided
