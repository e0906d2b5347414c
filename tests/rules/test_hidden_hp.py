import pytest

from tests.rules.logs import (
    after,
    effect,
    hit,
    riand,
    under,
)


@pytest.mark.parametrize(
    ("left", "band"),
    [
        (200, "unhurt"),
        (199, "good"),
        (150, "good"),
        (149, "hurt"),
        (100, "hurt"),
        (99, "badly hurt"),
        (50, "badly hurt"),
        (49, "considerably weakened"),
    ],
)
def test_the_band_is_that_of_the_lower_share(left, band):
    assert after(riand(hp=200, lp=200, hp_now=left)).condition == band
    assert after(riand(hp=200, lp=200, lp_now=left)).condition == band


def test_life_points_are_a_share_of_the_current_maximum():
    assert after(riand(lp_lost=10)).condition == "unhurt"


def test_life_points_below_zero_are_the_lowest_band():
    hurt = after(under("golandor"), riand(), hit(20, dice="1d8"))
    assert (hurt.lp, hurt.condition) == (-4, "considerably weakened")


def test_one_who_is_not_up_shows_a_status():
    assert after(riand(), effect("sleep", helpless=True)).condition == "helpless"


def test_a_campaign_can_have_its_own_bands():
    own = under(condition_bands={"good": None, "scratched": 90})
    assert [after(own, riand(), hit(n)).condition for n in (2, 4)] == ["scratched", "hurt"]
