from lifeledger.cli.columns import in_columns

ROWS = [["Riand", 7, "bleeding; a serious wound"], ["龍", 112, None]]


def test_numbers_stand_to_the_right_and_wide_letters_line_up():
    assert list(in_columns(["Name", "HP", "Notes"], ROWS)) == [
        "Name    HP  Notes",
        "─────────────────────────────────────",
        "Riand    7  bleeding; a serious wound",
        "龍     112",
    ]


def test_a_narrow_terminal_wraps_and_loses_nothing():
    assert list(in_columns(["Name", "HP", "Notes"], ROWS, 25))[2:4] == [
        "Riand    7  bleeding; a",
        "            serious wound",
    ]
