import pytest

from tests.cases import small_game
from tests.test_numbering import LARGER, check_numbering


@pytest.mark.parametrize("name", LARGER)
def test_the_numbering_is_the_sorted_sequences(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_numbering(small_game(name))
