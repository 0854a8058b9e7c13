"""The routes of a live class."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, Response, jsonify, request

from ..explain.request import Request
from ..live.messages import FromLecturer, Look, Sitting, Started, Steering
from ..live.room import Room
from ..live.rooms import Rooms
from .checking import checked
from .routes import signature

# POST /api/class/CODE/NAME. A request that has a `key` is the lecturer's.
ACTIONS: dict[str, Callable[[Room, Any], object]] = {
    "answer": Room.answer,
    "digit": Room.take_digit,
    "tally": Room.tally,
    "wall": Room.wall,
    "remove": Room.remove_digit,
}


def start(rooms: Rooms) -> Started:
    checked(Request)
    return rooms.start()


def steer(rooms: Rooms, code: str) -> Sitting:
    steering = checked(Steering)
    rooms.resume(code.upper(), steering.key)
    with rooms.entered(code.upper(), steering.key) as room:
        return room.steer(steering)


def look(rooms: Rooms, code: str) -> Response:
    wanted = Look.model_validate(request.args.to_dict())
    with rooms.entered(code.upper()) as room:
        news = room.look(wanted)
    response = jsonify(news)
    response.cache_control.no_store = True
    return response


def act(rooms: Rooms, model: type[Request], action: Callable[[Room, Any], object], code: str) -> Any:
    wanted = checked(model)
    with rooms.entered(code.upper(), wanted.key if isinstance(wanted, FromLecturer) else None) as room:
        return action(room, wanted)


def end(rooms: Rooms, code: str) -> dict[str, str]:
    key = checked(FromLecturer).key
    rooms.resume(code.upper(), key)  # after a restart, phones must still hear that it has ended
    rooms.end(code.upper(), key)
    return {}


def register(app: Flask) -> None:
    rooms = Rooms()
    app.add_url_rule("/api/class", "class/start", partial(start, rooms), methods=["POST"])
    app.add_url_rule("/api/class/<code>", "class/steer", partial(steer, rooms), methods=["PUT"])
    app.add_url_rule("/api/class/<code>", "class/look", partial(look, rooms), methods=["GET"])
    app.add_url_rule("/api/class/<code>/end", "class/end", partial(end, rooms), methods=["POST"])
    for name, action in ACTIONS.items():
        view = partial(act, rooms, signature(action)[0], action)
        app.add_url_rule(f"/api/class/<code>/{name}", f"class/{name}", view, methods=["POST"])
