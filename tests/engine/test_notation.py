import unicodedata

import pytest

from engine import CARDS, CELLS, Card, Cell, Game, InvalidCode, InvalidDeck, UnreadableCard, UnreadableCell, deal


def test_cards_and_cells_round_trip():
    assert [Card.parse(str(card)) for card in CARDS] == list(CARDS)
    assert [Cell.parse(str(cell)) for cell in CELLS] == list(CELLS)


@pytest.mark.parametrize("text", ["e4", " E 4 ", "4e", "e-4", "Ｅ４", "ｅ－４", "e–4", "4, E", "E4.", "\u200eE4"])
def test_a_cell_is_read_as_people_type_it(text):
    assert str(Cell.parse(text)) == "E4"


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        *zip(("CYRILLIC {} LETTER " + name for name in ("A", "VE", "ES", "IE")), "ABCE", strict=True),
        *zip(("GREEK {} LETTER " + name for name in ("ALPHA", "BETA", "EPSILON")), "ABE", strict=True),
    ],
)
def test_a_letter_that_looks_like_a_columns_is_read_as_that_column(name, letter):
    for case in ("CAPITAL", "SMALL"):
        typed = unicodedata.lookup(name.format(case))
        assert Cell.parse(typed + "4") == Cell.parse(letter + "4")
        assert Cell.parse(letter + "4").completes(typed)


@pytest.mark.parametrize("text", ["", "E", "44", "H4", "E8", "E0", "E44", "E4 D4", "é4", "Д4"])
def test_other_text_is_no_cell(text):
    with pytest.raises(UnreadableCell):
        Cell.parse(text)


@pytest.mark.parametrize("text", ["", "JH", "11S", "1S", "10", "AX"])
def test_other_text_is_no_card(text):
    with pytest.raises(UnreadableCard):
        Card.parse(text)


def test_the_deck_of_a_code_never_changes():
    assert " ".join(map(str, deal("foursquare")[:6])) == "4D 9H 5S 8D 6C 7S"


def test_spellings_of_a_code_give_one_deck():
    assert deal("  Ｓtraße \t\n ONE ") == deal("strasse one") != deal("strasseone")


@pytest.mark.parametrize("code", ["", " \t", "x" * 65, "ß" * 33, "\ud800"])
def test_a_code_has_1_to_64_characters_once_normalised(code):
    with pytest.raises(InvalidCode):
        deal(code)


@pytest.mark.parametrize(
    ("deck", "reason"),
    [
        (CARDS[1:], "39 cards; it lacks AS"),
        ((*CARDS, CARDS[0]), "41 cards; it repeats AS"),
        ((CARDS[1], *CARDS[1:]), "repeats 2S; it lacks AS"),
        ([str(card) for card in CARDS], "not str"),
    ],
)
def test_a_wrong_deck_is_refused_with_the_reason(deck, reason):
    with pytest.raises(InvalidDeck, match=reason):
        Game.start(deck)
