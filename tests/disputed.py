"""Fights to dispute."""

from tests.ledger import log_of

BRIDGE = """
{"type":"campaign","name":"The Bridge","rules":"combined"}
{"type":"character","name":"Riand","classes":{"fighter":2},"con":16,"hp":29,"ac":5,"dice":"1d8"}
{"type":"character","name":"Mira","classes":{"cleric":2},"con":12,"hp":14}
{"type":"monster","name":"Korronnos","hd":12,"hp":90,"ac":5,"thac0":9,"dice":"4d10"}
{"type":"fight","name":"The Toll"}
{"type":"stance","who":"Riand","stance":"full-attack","id":"reckless"}
{"type":"attack","by":"Riand","target":"Korronnos","d20":12,"roll":4}
{"type":"attack","by":"Korronnos","target":"Riand","d20":2,"roll":32,"id":"blow"}
{"type":"round","count":13}
{"type":"bandage","by":"Mira","target":"Riand","id":"bandage"}
{"type":"fight_end"}
"""
"""The blow lands only because of Full Attack. Round 13 costs Riand a life point for good."""


def upto(line, log=BRIDGE):
    return b"\n".join(log_of(log).splitlines()[:line]).decode()
