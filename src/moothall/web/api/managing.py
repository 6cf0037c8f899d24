from http import HTTPStatus

from dmr import Path, modify
from dmr.plugins.msgspec import BodyMsgspec

from moothall.web.api.base import NOT_SEEN, Base, problems
from moothall.web.api.shapes import TablePath, TableView
from moothall.web.api.showing import table_view
from moothall.web.clocks.business import AnyBusiness, transact
from moothall.web.tables.visits import Visit


class Manage(Base):
    responses = problems(
        forbidden="It is not the caller's to ask.",
        not_found=NOT_SEEN,
        conflict="It cannot be done as the table stands.",
        unprocessable_entity="There is no such seat, or not that much vacation.",
    )

    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[TablePath], parsed_body: BodyMsgspec[AnyBusiness]) -> TableView:
        """Pause, extend, resign, vote and so on."""
        table = self.visit(parsed_path).table
        transact(self.user, table.id, parsed_body)
        table.refresh_from_db()
        # Someone who has just resigned from a private table gets this last look, as a spectator.
        return table_view(Visit(self.user, table, table.read_seats()))
