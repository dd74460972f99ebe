import random
from decimal import Decimal

import pytest

from games.pay.amounts import DIAMONDS, PERCENT, RUPIAH, RUPIAH_A_DIAMOND, as_typed, parse_amount
from games.refusal import Refused

UNITS = (RUPIAH, RUPIAH_A_DIAMOND, PERCENT, DIAMONDS)
SAME = [
    (RUPIAH, "1500000", "Rp 1.500.000|Rp1.500.000,-|Rp. 1.500.000,00|IDR 1,500,000.00|1 500 000|1,5jt|1.5 juta|1500rb"),
    (RUPIAH, "75000", "75.000|75,000|75k|rp\xa075.000\u200e|７５０００|75 ribu rupiah|+75000"),
    (RUPIAH, "-100000", "-Rp 100.000|Rp -100.000|−100,000|– 100rb"),
    (RUPIAH_A_DIAMOND, "62.5", "62,5|62.5|Rp 62,50|62,5000"),
    (RUPIAH_A_DIAMOND, "0.125", "0,125|0.125"),
    (RUPIAH_A_DIAMOND, "1250.5", "1.250,5|1,250.5"),
    (PERCENT, "35", "35%|35|35 %|35 persen|35,0％"),
    (PERCENT, "33.333", "33,333|33.333%"),
    (PERCENT, "0.35", "0,35%"),
    (DIAMONDS, "50000", "50.000|50,000 diamonds|50rb berlian|💎 50000"),
]


@pytest.mark.parametrize(("unit", "value", "forms"), SAME)
def test_an_amount_is_the_same_however_it_is_typed(unit, value, forms):
    assert {parse_amount(typed, unit, signed=True) for typed in forms.split("|")} == {Decimal(value)}


@pytest.mark.parametrize(
    ("unit", "code", "forms"),
    [
        (RUPIAH, "no_amount", "| "),
        (RUPIAH, "not_an_amount", "1.50.000|1500.000|75.0000|1,500.000|1e6|10²|35%|$5|1,5M|--5|-Rp-5|5-7|NaN|1 5"),
        (RUPIAH, "not_whole", "62,5|1.500,50"),
        (RUPIAH, "ambiguous_amount", "1.500 jt|1,250rb"),
        (RUPIAH, "negative", "-1"),
        (RUPIAH, "too_much", "1.000.000.000.001"),
        (RUPIAH_A_DIAMOND, "ambiguous_amount", "62.500|62,500|Rp 1.000"),
        (PERCENT, "ambiguous_amount", "0,35"),
        (PERCENT, "too_much", "101|100,5"),
        (DIAMONDS, "not_an_amount", "Rp 500"),
    ],
)
def test_what_is_unclear_is_refused_by_name(unit, code, forms):
    for typed in forms.split("|"):
        with pytest.raises(Refused, match=code):
            parse_amount(typed, unit)


def test_an_ambiguous_amount_offers_both_readings_in_forms_that_are_accepted():
    with pytest.raises(Refused) as refusal:
        parse_amount("62.125", RUPIAH_A_DIAMOND)

    offered = [parse_amount(typed, RUPIAH_A_DIAMOND) for typed in refusal.value.details.values()]
    assert offered == [Decimal("62.125"), 62125]


def test_a_number_written_in_any_form_is_read_as_itself_or_refused_as_ambiguous():
    rng, refused = random.Random(16), 0
    for _ in range(5000):
        unit, places = rng.choice([(RUPIAH, 0), (DIAMONDS, 0), (RUPIAH_A_DIAMOND, rng.randint(0, 4))])
        value = Decimal(rng.randrange(10 ** rng.randint(1, 6 + places))).scaleb(-places)
        group, point = rng.choice([".,", ",.", " ,", "\u202f.", ("", ","), ("", ".")])
        number = f"{value:,f}".translate({ord(","): group, ord("."): point})
        before = rng.choice(["", "Rp", "Rp ", "RP. ", "IDR\xa0"]) if unit is not DIAMONDS else ""
        typed = f"{rng.choice(['', ' '])}{before}{number}{rng.choice(['', f'{point}-', ' '] if not places else [''])}"
        try:
            assert parse_amount(typed, unit) == value, typed
        except Refused as refusal:
            refused += 1
            assert (refusal.code, unit, number[-4] in ".,") == ("ambiguous_amount", RUPIAH_A_DIAMOND, True), typed  # noqa: PT017
    assert 0 < refused < 500


def test_any_text_is_refused_or_gives_an_amount_in_range_that_can_be_typed_again():
    rng, accepted = random.Random(17), 0
    pieces = [*"0012359..,, -+%", "000", "9" * 15, "Rp", "jt", "k", "e", "²", "٣", "\0", "\n", "💎", "\u202e", ",-"]
    for _ in range(20_000):
        typed, unit = "".join(rng.choices(pieces, k=rng.randint(0, 7))), rng.choice(UNITS)
        try:
            amount = parse_amount(typed, unit, signed=True)
        except Refused:
            continue
        accepted += 1
        assert abs(amount) <= unit.most, typed
        assert not (unit.whole and amount % 1), typed
        assert parse_amount(as_typed(amount) + unit.signs[0], unit, signed=True) == amount, typed
    assert accepted > 1000
