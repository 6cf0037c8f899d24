import msgspec

from moothall.engine.records import Record, verify
from moothall.web.tables.models import Table


def coins(caller, table):
    return caller.view(table)["view"]["state"]["auction"]["coins"]


def check_record(caller, table):
    record = msgspec.json.decode(caller.get(f"tables/{table}/record").content, type=Record)
    assert verify(record, Table.objects.get(id=table).rules) == (None, None)


def take_back(caller, table, status=200):
    response = caller.post(f"tables/{table}/take-back", {})
    assert response.status_code == status, response.json()
    return response.json()
