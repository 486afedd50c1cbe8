from regista.soccer.spelling import as_declared, unknown_key_message


def test_letter_case_matters_only_where_it_tells_words_apart():
    allowed = ["hold", "Free", "free"]
    found = [as_declared(word, allowed) for word in ("HOLD", "Free", "free", "FREE", "held")]
    assert found == ["hold", "Free", "free", None, None]


def test_an_unknown_key_gets_a_suggestion_or_the_choices():
    allowed = ["defence", "OP1"]
    assert (
        unknown_key_message("Defense", allowed) == "unknown key 'Defense'; did you mean 'defence'?"
    )
    assert unknown_key_message("op3", allowed) == "unknown key 'op3'; did you mean 'OP1'?"
    assert unknown_key_message(7, allowed) == "unknown key 7; choose from defence, OP1"
