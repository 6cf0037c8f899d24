import re
from datetime import datetime

from django.utils import timezone


def manage(caller, table, action, status=200, **more):
    response = caller.post(f"tables/{table}/manage", {"action": action, **more})
    assert response.status_code == status, response.json()
    return response.json()


def agree(caller, table):
    return manage(caller, table, "vote", vote=caller.view(table)["votes"][0]["id"], agree=True)


def clock(caller, table, seat):
    return caller.view(table)["clocks"]["seats"][seat]


def minutes_left(caller, table, seat):
    due = clock(caller, table, seat)["due"]
    return due and (datetime.fromisoformat(due) - timezone.now()).total_seconds() / 60


def logged(caller, table, kind):
    return [event["text"] for event in caller.events(table) if event["kind"] == kind]


def choose(caller, service, address, **more):
    fields = {"service": service, "address": address, **more}
    return caller.browser.post("/settings/notices/", fields, follow=True).text


def link_in(message):
    return re.search(r"/notices/\S+", message.get_content())[0]
