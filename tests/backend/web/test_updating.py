"""`serve --update`"""

from datetime import date, timedelta

from linkwise.web.server import updating

TODAY = date(2026, 5, 6)


def test_english_is_updated_once_a_day_and_again_after_a_failure(
    starter, knowledge, monkeypatch, caplog
):
    faults, asked, updated = ["No network.", "", ""], [], {}
    monkeypatch.setattr(updating, "_update", lambda kb: asked.append(kb) or faults.pop(0))

    def attempts_on(day):
        asked.clear()
        updating.update_due([knowledge, starter.knowledge], updated, day)
        return asked.copy()

    assert [attempts_on(TODAY) for _ in range(3)] == [["starter"], ["starter"], []]
    assert attempts_on(TODAY + timedelta(1)) == ["starter"]
    assert caplog.text.count("No network.") == 1
