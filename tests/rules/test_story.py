from tests.ledger import replay
from tests.rules.logs import line, riand


def test_a_session_is_the_last_plus_1_unless_numbered():
    first, later = line("session"), line("session", number=31)
    assert [replay(*log).state.session for log in ([first], [first, later, first])] == [1, 32]


def test_coins_go_to_the_partys_purse_or_a_creatures_and_negative_is_spending():
    finds = [line("loot", coins={"gp": 30, "sp": 5}), line("loot", coins={"gp": -12})]
    state = replay(riand(), *finds, line("loot", coins={"gp": 7}, who="Riand")).state
    assert (state.coins, state.stage["riand"].coins) == ({"gp": 18, "sp": 5}, {"gp": 7})
