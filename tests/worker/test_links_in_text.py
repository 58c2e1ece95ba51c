import pytest

from worker.text.links import LINK
from worker.text.terms import terms_of


@pytest.mark.parametrize(
    "text", ["See {}.", "[Help]({})", "<{}>", "**{}**, then", '"{}"', "请看{}，然后导出", "（{}）"]
)
def test_a_link_ends_before_the_punctuation_around_it(text):
    link = "https://help.example/a-1.html?b=2#c"
    assert LINK.findall(text.format(link)) == [link]


def test_the_chinese_words_after_a_link_are_searched():
    assert "导出" in terms_of("请看https://help.example/a，怎么导出", "zh")
