def progress(waste):
    return waste.get("Keeler", "xp"), waste.get("Keeler", "improvements")


def test_rolling_a_highlighted_stat_marks_one_whatever_the_result(waste):
    waste("mark Keeler highlight.hard")
    for marks, dice in enumerate((2, 6, 12), 1):
        waste(f"move Keeler go-aggro --dice {dice}")
        assert waste.get("Keeler", "xp") == marks


def test_other_stats_and_cleared_highlights_mark_nothing(waste):
    waste.play("""
        mark Keeler highlight.hard
        move Keeler act-under-fire --dice 2
        move Keeler drop-jingle --dice 2
        move Marie go-aggro --dice 7
        clear Keeler highlight.hard
        move Keeler go-aggro --dice 7
    """)
    assert (progress(waste), waste.get("Marie", "xp")) == ((0, 0), 0)


def test_the_fifth_mark_is_an_improvement_and_the_rest_carry_on(waste):
    waste("mark Keeler xp 4")
    assert progress(waste) == (4, 0)
    waste("mark Keeler xp")
    assert progress(waste) == (0, 1)
    waste("mark Keeler xp 12")
    assert progress(waste) == (2, 3)


def test_undoing_the_fifth_mark_takes_the_improvement_back(waste):
    waste.play("mark Keeler highlight.cool\nset Keeler xp 4\nmove Keeler act-under-fire --dice 7")
    assert progress(waste) == (0, 1)
    waste("undo")
    assert progress(waste) == (4, 0)


def test_a_table_can_give_xp_for_a_miss_though_not_on_the_harm_roll(waste):
    waste.play("setting miss-xp 1\nmove Keeler act-under-fire --dice 2\nmove Keeler suffer-harm --dice 2")
    assert progress(waste) == (1, 0)


def test_the_sheet_stars_a_highlighted_stat(waste):
    waste("mark Keeler highlight.hard")
    assert "cool +1   hard +2*" in waste.text("sheet Keeler")
