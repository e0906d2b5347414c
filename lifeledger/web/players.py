"""The players' routes: what they see, and the one thing that they can do."""

from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lifeledger.errors import LedgerError
from lifeledger.web.desk import Desk
from lifeledger.web.onlooker import Onlooker
from lifeledger.web.pages import Drawn, Pages, sent_as

_NOT_TAKEN = "That stance was not taken. Tell the GM."
"""The same for every cause, as a cause may be a secret."""


class Declaration(BaseModel):
    who: str
    stance: str
    round: int
    """So that a tap that arrives late does not land on the next round."""
    once: Annotated[str, Field(min_length=1)]


def player_routes(pages: Pages, desk: Desk) -> list[Route]:
    onlooker = Onlooker()

    def table(request: Request) -> Drawn:
        return "table", onlooker.sight(desk.timeline, request.state.seat)._asdict()

    async def stance(request: Request) -> Response:
        sent, seat = await sent_as(Declaration, request), request.state.seat
        with suppress(LedgerError, OSError):
            if await desk.run(lambda: onlooker.declare(desk.campaign, seat, **dict(sent))):
                desk.due.set()
                return JSONResponse({})
        return JSONResponse({"refused": _NOT_TAKEN}, 409)

    return [pages.route("/", desk, table), Route("/stance", stance, methods=["POST"])]
