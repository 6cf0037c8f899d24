from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from moothall.web.tables.models import Table

MAP = Path("examples/houses-map.csv").read_text(encoding="utf-8")
NEW = "/games/houses/new/"


def upload(host, text):
    given = {"players": 2, "file-map": SimpleUploadedFile("realm.csv", text.encode("cp1252"))}
    return host.browser.post(NEW, given, headers={"HX-Request": "true"}).text


def test_an_uploaded_map_is_drawn_before_play_and_kept_with_the_table(host):
    page = upload(host, MAP)
    assert 'data-subject="area:konigsau"' in page
    assert 'name="text-map"' in page
    host.browser.post(NEW, {"players": 2, "text-map": MAP, "keep-map": "on", "by-proxy": "on"})
    table = Table.objects.get()
    assert table.setup.files == {"map": MAP}
    assert [seat.kind for seat in table.seats.all()] == ["proxy", "proxy"]


def test_a_broken_map_makes_no_table(host):
    broken = MAP.replace("Steel", "Wood")
    assert "Row 2: there is no resource" in upload(host, broken)
    page = host.browser.post(NEW, {"players": 2, "text-map": broken, "keep-map": "on"}).text
    assert page.count("Row 2: there is no resource") == 1
    assert not Table.objects.exists()
